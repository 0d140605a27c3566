// Files as people really save them.
import { crc32, deflateSync } from 'node:zlib';
import {
  build,
  decodePng,
  decodeText,
  encodePng,
  formatDiagnostic,
  makeLink,
  makeZip,
  readLink,
  readZip,
} from 'microcade';
import { describe, expect, test } from 'vitest';
import { examples, outliers } from '../support/sketches.js';

async function pictureOf(files) {
  const program = await build(files);
  expect(program.diagnostics.map(formatDiagnostic)).toEqual([]);
  const machine = program.start();
  machine.run(3);
  const picture = machine.picture();
  machine.dispose();
  return picture;
}

const isSource = (name) => !/\.(png|json|md)$/.test(name);
const withTexts = (change) => (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [
      name,
      /\.png$/.test(name) ? bytes : change(decodeText(bytes), name),
    ]),
  );
const commented = (...bytes) =>
  withTexts((text, name) =>
    isSource(name)
      ? Buffer.concat([
          Buffer.from(/\.(c|h|rsp)$/.test(name) ? '// ' : '; '),
          Buffer.from(bytes),
          Buffer.from(`\n${text}`),
        ])
      : text,
  );

const ways = {
  CRLF: withTexts((text) => text.replaceAll('\n', '\r\n')),
  'a byte order mark': withTexts((text) => Buffer.from(`\ufeff${text}`)),
  'UTF-16': withTexts((text) => Buffer.from(`\ufeff${text}`, 'utf16le')),
  'big-endian UTF-16': withTexts((text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()),
  'Windows-1252 in a comment': commented(0x63, 0x61, 0x66, 0xe9),
  'Shift-JIS in a comment': commented(0x93, 0xfa, 0x96, 0x7b),
  // The second byte of this character is a backslash, which would join the next line to the comment.
  'Shift-JIS that ends in a backslash': commented(0x94, 0x5c),
  'no-break spaces': withTexts((text) =>
    text.replace(/^[ \t]+/gm, (blanks) => '\u00a0'.repeat(blanks.length)),
  ),
  'no last newline': withTexts((text) => text.trimEnd()),
  'upper-case names': (files) =>
    Object.fromEntries(Object.entries(files).map(([name, file]) => [name.toUpperCase(), file])),
  "Finder's zip": (files) => {
    const inside = Object.entries(files).map(([name, file]) => [`Mes démos 2/${name}`, file]);
    const clutter = [
      '__MACOSX/Mes démos 2/._main.c',
      'Mes démos 2/.DS_Store',
      'Mes démos 2/main.c~',
      'Mes démos 2/main.vcl.bak',
    ];
    return readZip(
      makeZip(Object.fromEntries([...inside, ...clutter.map((name) => [name, '\0\x05junk'])])),
    );
  },
};

const samples = examples.filter(({ name }) =>
  /ps2-logo|ps2-triangle|n64-lights|rsp-sprites|rsp-plasma|md-chain$|md-raster/.test(name),
);

describe.each(samples)('$name', ({ files }) => {
  const clean = pictureOf(files);
  test.each(Object.keys(ways))('gives the same picture with %s', async (way) => {
    const saved = ways[way](files);
    expect(outliers(await pictureOf(saved), await clean)).toBe(0);
    const shared = (await readLink(await makeLink(saved, 'https://example.org/'))).files;
    for (const [name, bytes] of Object.entries(shared))
      expect(Buffer.from(saved[name]).equals(bytes)).toBe(true);
  });
});

test.each([
  [
    'main.c',
    '#include <ultra64.h>\n#include "Inc\\Ça va.H"\nGfx scene[] = {gsSPEndDisplayList()};\nint n = N;',
    '#define N 1',
  ],
  ['main.vcl', '.include "Inc\\Ça va.H"\niaddiu n, vi00, N', 'N .assign 1'],
  [
    'main.asm',
    '\tinclude "Inc\\Ça va.H"\n\tinclude "engine.asm"\nObj_Index: dc.l Obj_Player+N',
    'N equ 0',
  ],
])(
  'an include of %s may have another case, backslashes, spaces and accents',
  async (name, text, included) => {
    expect((await build({ [name]: text, 'inc/Ça va.h': included })).diagnostics).toEqual([]);
  },
);

test.each([
  ['main.c', '#include <ultra64.h>\nint n = −1;', /minus/],
  ['main.c', '#include <ultra64.h>\nchar *s = “a”;', /quot/],
  ['main.vcl', 'nop\niaddi n, vi00, −1', /minus/],
  ['main.rsp', 'nop\naddi t0, zero, −1', /minus/],
  ['main.asm', '\tnop\n\tinclude “engine.asm”', /quot/],
  ['main.asm', '\tnop\n\tmoveq #–1,d0', /dash|minus/],
  ['sketch.json', '{\n“title”: 1}', /quot/],
])('a lookalike character in %s is named at its line', async (file, text, message) => {
  const { diagnostics } = await build({ [file]: text });
  expect(diagnostics[0]).toMatchObject({ file, line: 2, message: expect.stringMatching(message) });
});

describe('a PNG', () => {
  const [WIDTH, HEIGHT] = [11, 5];
  const ADAM7 = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
  ];
  const isWhite = (x, y) => (x * x + y) % 3 === 0;

  function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    const [length, sum] = [data.length, crc32(body)].map((value) =>
      Buffer.from(value.toString(16).padStart(8, '0'), 'hex'),
    );
    return Buffer.concat([length, body, sum]);
  }

  /** White on clear black. */
  function png(type, depth, isInterlaced) {
    const channels = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 }[type];
    const rows = [];
    for (const [left, top, across, down] of isInterlaced ? ADAM7 : [[0, 0, 1, 1]]) {
      for (let y = top; y < HEIGHT; y += down) {
        let bits = '';
        for (let x = left; x < WIDTH; x += across) {
          const white = type === 3 ? '1'.padStart(depth, '0') : '1'.repeat(depth);
          bits += (isWhite(x, y) ? white : '0'.repeat(depth)).repeat(channels);
        }
        rows.push(
          0,
          ...bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)),
        );
      }
    }
    return Buffer.concat([
      Buffer.from('89504e470d0a1a0a', 'hex'),
      chunk('IHDR', [0, 0, 0, WIDTH, 0, 0, 0, HEIGHT, depth, type, 0, 0, Number(isInterlaced)]),
      ...(type === 3 ? [chunk('PLTE', [0, 0, 0, 255, 255, 255])] : []),
      ...(type < 4 ? [chunk('tRNS', new Array(type === 3 ? 1 : 2 * channels).fill(0))] : []),
      chunk('IDAT', deflateSync(Buffer.from(rows))),
      chunk('IEND', []),
    ]);
  }

  const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  const kinds = Object.entries(depths).flatMap(([type, list]) =>
    list.flatMap((depth) => [false, true].map((is) => [Number(type), depth, is])),
  );

  test.each(kinds)(
    'of colour type %i and depth %i, interlaced %s, gives its pixels',
    async (...kind) => {
      const wanted = Array.from({ length: 4 * WIDTH * HEIGHT }, (_, at) =>
        isWhite((at >> 2) % WIDTH, Math.floor((at >> 2) / WIDTH)) ? 255 : 0,
      );
      expect([...(await decodePng('a.png', png(...kind))).pixels]).toEqual(wanted);
    },
  );

  test('that unpacks to far more than its size is refused', async () => {
    const start = png(6, 8, false).subarray(0, 33);
    const bomb = Buffer.concat([
      start,
      chunk('IDAT', deflateSync(Buffer.alloc(1 << 26))),
      chunk('IEND', []),
    ]);
    await expect(decodePng('a.png', bomb)).rejects.toThrow('past the limit');
  });

  test('that changes between builds is decoded again, even in the same array', async () => {
    const { files } = examples.find(({ name }) => name === 'md-chain');
    const { width, height, pixels } = await decodePng('hall.png', files['hall.png']);
    const upsideDown = new Uint8ClampedArray(new Uint32Array(pixels.buffer).toReversed().buffer);
    const versions = [pixels, upsideDown].map((each) => encodePng({ width, height, pixels: each }));
    const kept = new Uint8Array(Math.max(...versions.map(({ length }) => length)));
    const shown = [];
    for (const version of [...versions, versions[0]]) {
      kept.fill(0).set(version);
      shown.push(Buffer.from((await pictureOf({ ...files, 'hall.png': kept })).pixels));
    }
    expect(shown.map((each) => each.equals(shown[0]))).toEqual([true, false, true]);
  });

  test.each(['tEXt', 'iTXt', 'zTXt', 'iCCP', 'gAMA', 'pHYs', 'eXIf', 'iDOT', 'acTL', 'mkBF'])(
    'is the same with any %s chunk, and with bytes after its end',
    async (type) => {
      const clean = png(6, 8, false);
      const extra = chunk(type, Buffer.from('anything'));
      const saved = Buffer.concat([
        clean.subarray(0, 33),
        extra,
        clean.subarray(33),
        Buffer.alloc(40),
      ]);
      expect(await decodePng('a.png', saved)).toEqual(await decodePng('a.png', clean));
    },
  );

  test('that is cut short is refused', async () => {
    await expect(decodePng('a.png', png(6, 8, false).subarray(0, 50))).rejects.toThrow(
      'cannot be read',
    );
  });
});
