// From a pixel, or a cycle, back to each line that had a part in it.
import { describe, expect, test } from 'vitest';
import { at, debug, lineOf, lineWith } from '../support/debugging.js';

const sourcesAt = (machine, x, y) => machine.pick(x, y).fragments.at(-1).sources;
const linesAs = (sources, wanted) =>
  sources.filter(({ role }) => role === wanted).map(({ line }) => line?.line);

describe('a PS2 texel', () => {
  const [WIDTH, HEIGHT, FIRST_LINE] = [32, 4, 3];
  // Each word of the texture has a line of its own. It is uploaded in the first frame alone.
  const sketch = (psm, bits, more = '') => {
    const words = Array.from({ length: (WIDTH * HEIGHT * bits) / 32 }, () => '0x01010101,');
    const source = `#include <gifpacket.h>
unsigned texels[] = {
${words.join('\n')}
};
unsigned palette[256] = {0,
    0x80ffffff};
qword_t memory[1024];
int main(void) {
    gifpacket_t p;
    gifpacket_init(&p, memory);
    gifpacket_addtexture(&p, GS_FREE_BLOCK + 64, PSMCT32, 16, 16, palette, 0);
    gifpacket_addtexture(&p, GS_FREE_BLOCK, ${psm}, ${WIDTH}, ${HEIGHT}, texels, 1);
    gifpacket_name(&p, "Sprite");
    ${more}
    gifpacket_addtag(&p, GIF_SET_TAG(6, 1, 0, 0, GIF_PACKED, 1), AD_REG);
    gifpacket_addad(&p, TEX0_1_REG, GS_SET_TEX0(GS_FREE_BLOCK, gs_buffer_width(${psm}, ${WIDTH}), ${psm}, 5, 2, 0, 1, GS_FREE_BLOCK + 64, PSMCT32, 0, 0, 1));
    gifpacket_addad(&p, PRIM_REG, GS_SET_PRIM(6, 0, 1, 0, 0, 0, 1, 0, 0));
    gifpacket_addad(&p, UV_REG, 0);
    gifpacket_addad(&p, XYZ2_REG, GS_SET_XYZ(1728 << 4, 1936 << 4, 0));
    gifpacket_addad(&p, UV_REG, GS_SET_UV(64 << 4, 4 << 4));
    gifpacket_addad(&p, XYZ2_REG, GS_SET_XYZ(1792 << 4, 1940 << 4, 0));
}`;
    const code = 'xgkick vi00\nagain: iaddiu sprite, vi00, Sprite\nxgkick sprite\n--cont\nb again';
    return { 'main.c': source, 'main.vcl': code };
  };

  test.each([
    ['PSMCT32', 32],
    ['PSMCT16', 16],
    ['PSMT8', 8],
    ['PSMT4', 4],
    ['PSMT8H', 8],
  ])('in %s leads to its own word, and to an upload of long ago', async (psm, bits) => {
    const files = sketch(psm, bits);
    const machine = await debug(files, 20);
    for (const [x, y] of [
      [0, 0],
      [2, 0],
      [5, 1],
      [9, 2],
      [12, 2],
      [18, 3],
      [31, 3],
      [41, 1],
    ]) {
      const line = FIRST_LINE + Math.floor(((y * WIDTH + (x % WIDTH)) * bits) / 32);
      expect(linesAs(sourcesAt(machine, x, y), 'texel'), `(${x}, ${y})`).toEqual([line]);
    }
    const sources = sourcesAt(machine, 0, 0);
    expect(linesAs(sources, "texel's upload")).toEqual([lineWith(files['main.c'], 'texels, 1')]);
    expect(sources).toContainEqual({ role: "texel's kick", line: at(1) });
    expect(linesAs(sources, 'palette entry')).toEqual(
      bits > 8 ? [] : [lineWith(files['main.c'], '0x80ffffff')],
    );
    expect(machine.linePixels(at(FIRST_LINE, 'main.c')).pixels).toBe((2 * 32) / bits);
  });

  const writes = (...pairs) =>
    `gifpacket_addtag(&p, GIF_SET_TAG(${pairs.length}, 0, 0, 0, GIF_PACKED, 1), AD_REG);` +
    pairs.map((pair) => `gifpacket_addad(&p, ${pair});`).join('');

  test('keeps its writer when the GS copies it', async () => {
    const copy = writes(
      'BITBLTBUF_REG, GS_SET_BITBLTBUF(GS_FREE_BLOCK, 1, 0, GS_FREE_BLOCK, 1, 0)',
      'TRXPOS_REG, GS_SET_TRXPOS(7, 0, 0, 0, 0)',
      'TRXREG_REG, GS_SET_TRXREG(1, 1)',
      'TRXDIR_REG, 2',
      'TEXFLUSH_REG, 0',
    );
    expect(linesAs(sourcesAt(await debug(sketch('PSMCT32', 32, copy)), 0, 0), 'texel')).toEqual([
      FIRST_LINE + 7,
    ]);
  });

  test('names a palette that was never loaded, and lists the uploads', async () => {
    const files = sketch('PSMT4', 4);
    const source = files['main.c'].replace('PSMCT32, 0, 0, 1)', 'PSMCT32, 0, 0, 0)');
    const machine = await debug({ ...files, 'main.c': source });
    expect(linesAs(sourcesAt(machine, 0, 0), "palette, which no TEX0's CLD has loaded")).toEqual([
      lineWith(source, 'TEX0_1_REG'),
    ]);
    expect(machine.pick(0, 0).fragments.at(-1).equations).toContainEqual(
      expect.objectContaining({ name: 'palette', value: 'PSMCT32 at block 9024' }),
    );
    expect(machine.inspect('GS memory').find(({ rows }) => rows).rows).toEqual([
      { cells: ['8960'], line: at(lineWith(source, 'texels, 1'), 'main.c') },
      { cells: ['9024 to 9027'], line: at(lineWith(source, 'palette, 0'), 'main.c') },
    ]);
  });

  test('loses it when it is drawn over', async () => {
    const point = writes(
      'FRAME_2_REG, GS_SET_FRAME(GS_FREE_BLOCK / 32, 1, 0, 0)',
      'PRIM_REG, GS_SET_PRIM(0, 0, 0, 0, 0, 0, 0, 1, 0)',
      'XYZ2_REG, GS_SET_XYZ(1728 << 4, 1936 << 4, 0)',
    );
    const machine = await debug(sketch('PSMCT32', 32, point));
    expect(sourcesAt(machine, 0, 0)[0]).toEqual({
      role: 'texel, which no upload has left',
      memory: 'gs.vram',
      address: expect.any(Number),
    });
    expect(linesAs(sourcesAt(machine, 1, 0), 'texel')).toEqual([FIRST_LINE + 1]);
  });
});

test.each([
  ['trifan', [2, 6, 8]],
  ['tristrip', [4, 6, 8]],
])('each vertex of a PS2 %s has the lines that wrote its data', async (shape, colours) => {
  const machine = await debug({
    'main.vcl': `fan: .giftag ${shape}, gouraud, rgbaq, xyz2
      .rgba 255, 0, 0
      .xyz 0, 0
      .rgba 0, 255, 0
      .xyz 40, 0
      .rgba 0, 0, 255
      .xyz 40, 40
      .rgba 9, 9, 9
      .xyz 0, 80
      iaddiu level, vi00, 200
      isw.z level, fan+6(vi00)
      xgkick vi00`,
  });
  const sources = sourcesAt(machine, 30, 38);
  const told = (wanted) =>
    sources.filter(({ role }) => role === wanted).map(({ vertex, line }) => [vertex, line.line]);
  expect(told('colour')).toEqual(colours.map((line, index) => [index + 1, line]));
  expect(told('position')).toEqual([
    [1, colours[0] + 1],
    [2, 7],
    [2, 11],
    [3, 9],
  ]);
});

test("an N64 triangle has its vertices' fields, its matrices, its texel and its palette entry", async () => {
  const source = `#include <ultra64.h>
Vtx corners[] = {{{{-1, 1, 0}}}, {{{1, 1, 0}}}, {{{-1, -1, 0}}}};
u64 texels[] = {0,
    0x0000000400000000};
u16 palette[16] = {0, 0, 0, 0,
    0xffff};
Mtx place, turn;
Gfx *draw(Gfx *gdl) {
    for (int i = 0; i < 3; i++) corners[i].v.tc[0] = 14 << 5, corners[i].v.tc[1] = 2 << 5;
    corners[1].v.cn[0] = 9;
    guMtxIdent(&place);
    gSPMatrix(gdl++, &place, G_MTX_MODELVIEW | G_MTX_LOAD);
    guMtxIdent(&turn);
    gSPMatrix(gdl++, &turn, G_MTX_MODELVIEW | G_MTX_MUL);
    gDPSetTextureLUT(gdl++, G_TT_RGBA16);
    gDPLoadTLUT_pal16(gdl++, 2, palette);
    gDPLoadTextureBlock_4b(gdl++, texels, G_IM_FMT_CI, 16, 2, 2, 0, 0, 4, 1, 0, 0);
    gDPSetCombineMode(gdl++, G_CC_DECALRGB, G_CC_DECALRGB);
    gSPTexture(gdl++, 0x8400, 0x8400, 0, 0, G_ON);
    gSPVertex(gdl++, corners, 3, 0);
    gSP1Triangle(gdl++, 0, 1, 2, 0);
    return gdl;
}`;
  const machine = await debug({ 'main.c': source });
  const sources = sourcesAt(machine, 20, 20);
  expect(machine.pick(20, 20).colour).toEqual([255, 255, 255]);
  const roles = [
    'position',
    'texture coordinates',
    'colour',
    'model view',
    "model view's last factor",
    'texel',
    'palette entry',
  ];
  expect(roles.map((role) => linesAs(sources, role))).toEqual([
    [2, 2, 2],
    [9, 9, 9],
    [2, 10, 2],
    [11],
    [13],
    [4],
    [6],
  ]);
});

// Each has a macro that calls another, from an include, and calls it on two lines.
describe.each([
  [
    'main.rsp',
    (name, body) => `.macro ${name}\n${body}\n.endmacro\n`,
    ' addiu t0, t0, 1',
    '.rsp\n.include "own.inc"\n.create "code.bin", 0x1000\n outer\n outer\n break\n.close',
  ],
  [
    'main.vsm',
    (name, body) => `.macro ${name}\n${body}\n.endm\n`,
    ' nop iaddiu vi01, vi01, 1',
    '\n\n.include "own.inc"\n outer\n outer\n nop[E] nop\n nop nop',
  ],
  [
    'main.vcl',
    (name, body) => `.macro ${name}\n${body}\n.endm\n`,
    ' xgkick vi00',
    'tag: .giftag point, xyz2\n.xyz 1, 1\n.include "own.inc"\n outer\n outer',
  ],
  [
    'main.vcl',
    (name, body) => `#macro ${name}\n${body.replaceAll('inner', 'inner{}')}\n#endmacro\n`,
    ' xgkick vi00',
    'tag: .giftag point, xyz2\n.xyz 1, 1\n#include "own.inc"\n outer{}\n outer{}',
  ],
  [
    'main.asm',
    (name, body) => `${name}: macro\n${body}\n endm\n`,
    ' addq.w #1,d0',
    ' include "engine.asm"\n include "own.inc"\nThing:\n outer\n outer\n rts\nObj_Index: dc.l Thing\nInit: jsr FindFreeObj\n move.b #1,(a1)\n rts',
  ],
])('a call of a macro in %s', (file, macro, instruction, source) => {
  const files = {
    [file]: source,
    'own.inc': macro('inner', instruction) + macro('outer', ' inner\n inner'),
  };

  test('has the cycles of all that it became', async () => {
    const { lines } = (await debug(files, 3)).profile();
    const cost = (place) =>
      lines.find(({ line }) => line.file === place.file && line.line === place.line);
    const costs = [
      at(2, 'own.inc'),
      at(5, 'own.inc'),
      at(6, 'own.inc'),
      at(4, file),
      at(5, file),
    ].map(cost);
    const [all, ...calls] = costs.map((each) => each?.cycles);
    expect([calls[0] + calls[1], calls[2] + calls[3]]).toEqual([all, all]);
    expect(costs.slice(1).map(({ runs }) => runs)).toEqual([2, 2, 1, 1]);
  });

  test('takes a breakpoint, and is named by the steps inside it', async () => {
    const machine = await debug(files, 3, {
      settings: file.endsWith('.vcl') ? { schedule: 'in-order' } : {},
    });
    machine.setStops([at(5, file)]);
    expect([machine.step('stop'), lineOf(machine), machine.frame]).toEqual([true, 2, 4]);
    const { pipeline, step } = machine.moment();
    expect(pipeline.find((each) => each.step === step).lines[0].calledAt).toEqual(at(5, file));
    expect([machine.step('stop'), machine.frame]).toEqual([true, 5]);
  });
});

test('a note comes once for its line, whichever instruction earns it', async () => {
  const source =
    ' include "engine.asm"\nObj_Index: dc.l Init\nInit: lea $100,a2\n rept 3\n move.w d0,(a2)+\n nop\n endr\n move.w d0,(a2)\n rts';
  const { diagnostics } = await debug({ 'main.asm': source });
  expect(diagnostics.map(({ line }) => line)).toEqual([5, 8]);
});

test('a macro that VCL mixes with others runs once for each call', async () => {
  const source = `.macro Square at
 lq v\\@, \\at(p)
 mul v\\@, v\\@, v\\@
 add v\\@, v\\@, v\\@
 sq v\\@, \\at(p)
.endm
 iaddiu p, vi00, 100
 iaddiu end, vi00, 140
again:
 Square 0
 Square 1
 iaddiu p, p, 2
 ibne p, end, again`;
  const { lines } = (await debug({ 'main.vcl': source })).profile();
  const runsOf = (number) => lines.find(({ line }) => line.line === number).runs;
  // The pipelined loop starts each call two turns early.
  expect([10, 11, 12].map(runsOf)).toEqual([22, 22, 20]);
});
