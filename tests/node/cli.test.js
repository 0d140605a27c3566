import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { makeZip } from 'microcade';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pictureIn } from '../support/png.js';
import * as sketches from '../support/sketches.js';

const { commandLine, counter, fill, microcade, readFolder, rgbAt, writeFolder } = sketches;

function background(...args) {
  const child = spawn(process.execPath, [commandLine, ...args]);
  onTestFinished(() => child.kill());
  return child;
}

const readPng = (file) => pictureIn(fs.readFileSync(file));
const scratchFile = (name) => path.join(writeFolder(), name);

function pictureOf(source, ...args) {
  const png = scratchFile('out.png');
  expect(microcade('run', source, '--png', png, ...args)).toMatchObject({ status: 0, stderr: '' });
  return readPng(png);
}

function dumpOf(source, memory, ...args) {
  const file = scratchFile('dump');
  expect(microcade('run', source, '--dump', `${memory}=${file}`, ...args).status).toBe(0);
  return fs.readFileSync(file);
}

describe('run', () => {
  test('takes a folder, a zip, a source file and a link', () => {
    const folder = writeFolder({ 'main.c': fill('0, 0, 255'), '.DS_Store': '', 'main.c~': 'x' });
    const zip = scratchFile('a sketch.ZIP');
    fs.writeFileSync(
      zip,
      makeZip({ 'top/main.c': fill('0, 0, 255'), '__MACOSX/top/._main.c': '\0' }),
    );
    for (const source of [
      folder,
      zip,
      path.join(folder, 'main.c'),
      microcade('link', folder).stdout,
    ]) {
      expect(rgbAt(pictureOf(source), 5, 5)).toEqual([0, 0, 255]);
    }
  });

  test('holds buttons and dumps memory after the last frame', () => {
    const data = dumpOf(
      writeFolder({ 'a.vcl': counter }),
      'vu1.data',
      '--frames',
      '7',
      '--hold',
      'CROSS,start',
    );
    expect([data.length, data.readUInt32LE(0), data.readUInt32LE(16)]).toEqual([16384, 7, 0x4008]);
  });

  test('prints what the sketch prints and nothing else, as plain text', () => {
    const folder = writeFolder({ 'main.c': fill(undefined, 'printf("%d\\033[2J\\n", frames);') });
    expect(microcade('run', folder, '--frames', '2').stdout).toBe('0\\x1b[2J\n1\\x1b[2J\n');
    expect(JSON.parse(microcade('run', folder, '--json').stdout)).toMatchObject({
      ok: true,
      console: 'n64',
      frames: 1,
      output: '0\x1b[2J\n',
    });
  });

  test.each([
    ['a mistake', 'missing = 1;'],
    ['an endless loop', 'while (1) {}'],
  ])('exits with 1 and names the line of %s', (_, statement) => {
    const { status, stderr, stdout } = microcade(
      'run',
      writeFolder({ 'main.c': fill(undefined, statement) }),
    );
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^main\.c:6:\d+: error: /);
  });

  test.each([
    [['--frames', 'many']],
    [['--hold', 'fire']],
    [['--dump', 'rom=x']],
    [['--dump', 'x']],
    [['--colour']],
  ])('exits with 2 for a wrong call: %j', (args) => {
    const { status, stderr } = microcade('run', writeFolder({ 'a.vcl': counter }), ...args);
    expect(status).toBe(2);
    expect(stderr).toMatch(/error/);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('exits with 2 for a missing sketch or command', () => {
    expect([
      microcade('run', 'no-such').status,
      microcade('fly').status,
      microcade().status,
    ]).toEqual([2, 2, 2]);
  });

  test('follows no symbolic link out of the sketch', () => {
    const folder = writeFolder({ 'main.c': fill() });
    fs.symlinkSync(path.join(writeFolder({ secret: 'x' }), 'secret'), path.join(folder, 'a.h'));
    expect(microcade('link', folder)).toMatchObject({ status: 1, stdout: '' });
  });

  test('--watch runs again after a change', async () => {
    const folder = writeFolder({ 'main.c': fill('255, 0, 0') });
    const png = scratchFile('out.png');
    const child = background('run', folder, '--watch', '--png', png);
    await once(child.stderr, 'data');
    expect(rgbAt(readPng(png), 0, 0)).toEqual([255, 0, 0]);
    fs.writeFileSync(path.join(folder, 'main.c'), fill('0, 255, 0'));
    await expect.poll(() => rgbAt(readPng(png), 0, 0), { timeout: 30_000 }).toEqual([0, 255, 0]);
  });
});

describe('link and unpack', () => {
  const files = {
    'a.vcl': Buffer.from(`\ufeff${counter}\r\n`),
    'art/x.bin': Buffer.from([0, 200]),
  };

  test('give back the same bytes', () => {
    const link = microcade('link', writeFolder(files), '--base', 'https://example.org/p/').stdout;
    expect(link).toMatch(/^https:\/\/example\.org\/p\/#s=\S+\n$/);
    const out = scratchFile('new');
    expect(microcade('unpack', link, '--out', out).status).toBe(0);
    expect(readFolder(out)).toEqual(files);
  });

  test('overwrite nothing unasked', () => {
    const link = microcade('link', writeFolder(files)).stdout;
    const out = writeFolder({ 'art/x.bin': 'mine' });
    expect(microcade('unpack', link, '--out', out)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--force/),
    });
    expect(readFolder(out)).toEqual({ 'art/x.bin': Buffer.from('mine') });
    expect(microcade('unpack', link, '--out', out, '--force').status).toBe(0);
    expect(readFolder(out)).toEqual(files);
  });

  test('write nothing from a cut link', () => {
    const out = scratchFile('new');
    const { status, stderr } = microcade(
      'unpack',
      microcade('link', writeFolder(files)).stdout.slice(0, -9),
      '--out',
      out,
    );
    expect([status, fs.existsSync(out)]).toEqual([1, false]);
    expect(stderr).toMatch(/cut short or damaged/);
  });
});

test('build writes PS2 files that run as the source does', () => {
  const [folder, out] = [writeFolder({ 'a.vcl': counter }), scratchFile('out')];
  expect(microcade('build', folder, '--out', out).status).toBe(0);
  expect(
    fs
      .readdirSync(out)
      .map((name) => path.extname(name))
      .sort(),
  ).toEqual(['.bin', '.dat', '.vsm']);
  const wanted = dumpOf(folder, 'vu1.data', '--frames', '3');
  expect(dumpOf(out, 'vu1.data', '--frames', '3')).toEqual(wanted);
  fs.rmSync(
    path.join(
      out,
      fs.readdirSync(out).find((name) => name.endsWith('.vsm')),
    ),
  );
  expect(dumpOf(out, 'vu1.data', '--frames', '3')).toEqual(wanted);
});

test('serve gives the site and nothing above it', async () => {
  const [printed] = await once(background('serve', '--port', '0').stdout, 'data');
  const [site] = /http:\S+/.exec(printed);
  expect(await (await fetch(site)).text()).toContain('<title>Microcade');
  for (const above of ['..%2fcli/api.js', '%2e%2e/%2e%2e/package.json']) {
    expect((await fetch(site + above)).status).toBe(404);
  }
});

describe.skipIf(!sketches.hasShared)('the reference sketch', () => {
  test.each(sketches.references)(
    '$name gives its picture',
    ({ folder, frames, picture, delta, allowed }) => {
      const drawn = pictureOf(folder, '--frames', frames);
      expect(sketches.outliers(drawn, readPng(picture), delta)).toBeLessThanOrEqual(allowed);
    },
  );

  const packetCrc = (name, ...args) =>
    crc32(
      dumpOf(path.join(sketches.shared, 'sketches', name), 'vu1.data', ...args).subarray(
        0,
        486 * 16,
      ),
    );

  test.each(['starfield', 'starfield-pad'])('%s moves its stars', (name) => {
    const crcs = [1, 60, 300].map((frames) => packetCrc(name, '--frames', frames));
    expect(crcs).toEqual([0x219bbb2b, 0xb8314177, 0x9bc44adc]);
  });

  test('starfield-pad stands still while Circle is held', () => {
    expect(packetCrc('starfield-pad', '--frames', 60, '--hold', 'circle')).toBe(
      packetCrc('starfield-pad', '--frames', 0),
    );
  });
});
