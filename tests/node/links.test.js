import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import * as fc from 'fast-check';
import { build, decodeText, isLink, makeLink, readLink, sdkFiles, toBytes } from 'microcade';
import { describe, expect, test } from 'vitest';
import { fill, hasShared, readFolder, references, root } from '../support/sketches.js';

const BASE = 'https://example.org/play/';
const sketch = { 'main.c': fill(), 'art/ship é.bin': new Uint8Array([0, 255, 13, 10]) };
const asBytes = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [name, toBytes(file)]));

/** A link with a right checksum around any content. */
function forge(plain, version = 1) {
  const summed = Buffer.concat([Buffer.from([version, 0]), deflateRawSync(plain)]);
  const checksum = Buffer.alloc(4);
  checksum.writeInt32BE(crc32(summed) & ~2);
  return `${BASE}#s=${Buffer.concat([summed, checksum]).toString('base64url')}`;
}

test('any files come back whole, from a link that ends in a letter or digit', async () => {
  const name = fc.stringMatching(/^[a-z_é ]{1,12}\.(c|vcl|asm|png)$/);
  const files = fc.dictionary(name, fc.uint8Array({ maxLength: 300 }), {
    maxKeys: 5,
    noNullPrototype: true,
  });
  const comesBack = async (sent) => {
    const link = await makeLink(sent, BASE);
    expect(link).toMatch(/^https:\/\/example\.org\/play\/#s=[\w-]*[a-zA-Z\d]$/);
    expect((await readLink(link)).files).toEqual(sent);
  };
  await fc.assert(fc.asyncProperty(files, comesBack), { seed: 1, numRuns: 200 });
});

test('a link carries a frame and a pixel', async () => {
  const view = { frame: 12, pixel: { x: 3, y: 0 } };
  expect(await readLink(await makeLink(sketch, BASE, view))).toEqual({
    files: asBytes(sketch),
    ...view,
  });
});

test('a link cut or changed at any place opens nothing', async () => {
  const link = await makeLink(sketch, BASE);
  for (let at = link.indexOf('=') + 1; at < link.length; at++) {
    const changed = link.slice(0, at) + (link[at] === 'g' ? 'Q' : 'g') + link.slice(at + 1);
    await expect(readLink(link.slice(0, at))).rejects.toThrow(/cut short or damaged/);
    await expect(readLink(changed)).rejects.toThrow(/damaged/);
  }
});

test.each([
  ['wrapped by a mail program', (link) => `<${link.replace(/.{60}/g, '$&\r\n> ')}>`],
  ['percent-encoded', (link) => link.replace(/#.*/, encodeURIComponent)],
  ['wrapped, then pasted into a browser', (link) => link.replace(/.{60}/g, '$&%20')],
  ['at the end of a sentence', (link) => `${link}).`],
])('a link opens when %s', async (_, mangle) => {
  const mangled = mangle(await makeLink(sketch, BASE, { frame: 2 }));
  expect(isLink(mangled)).toBe(true);
  expect(await readLink(mangled)).toEqual({ files: asBytes(sketch), frame: 2 });
});

test.each([
  ['a path out of the sketch', forge('../x.c\0\x01a'), /name is not allowed/],
  ['one name twice', forge('a\0\x01aa\0\x01a'), /name is not allowed/],
  ['a size past the end', forge('a\0\x09a'), /damaged/],
  ['a later version', forge('a\0\x01a', 2), /newer version/],
  ['too much', forge(Buffer.alloc(40 << 20, 'a')), /limit/],
])('a forged link is refused: %s', async (_, link, message) => {
  await expect(readLink(link)).rejects.toThrow(message);
});

const linkBytes = async (files) => 0.75 * (await makeLink(files, BASE)).split('#s=')[1].length;

test.skipIf(!hasShared)(
  'sketches that are in no dictionary beat plain deflate by a fifth',
  async () => {
    const ratios = [];
    for (const { folder } of references) {
      const files = readFolder(folder);
      const plain = Buffer.concat(
        Object.entries(files).flatMap(([name, bytes]) => [Buffer.from(name), bytes]),
      );
      ratios.push((await linkBytes(files)) / deflateRawSync(plain, { level: 9 }).length);
      expect((await makeLink(files, BASE)).length).toBeLessThan(2000);
    }
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(0.8);
  },
);

test.each([
  ['md', 'engine/mascot_art.asm'],
  ['n64', 'PR/gbi_rdp.h'],
  ['ps2', 'gifpacket.h'],
])("an edited copy of the %s's %s costs its difference", async (console, name) => {
  const ours = (await sdkFiles(console))[name];
  const files = { [name]: toBytes(decodeText(ours).replace(/\n\n/, '\n\nEdited\n')) };
  expect(await linkBytes(files)).toBeLessThan(deflateRawSync(ours).length / 4);
  expect((await readLink(await makeLink(files, BASE))).files).toEqual(files);
});

describe('what has been stored', () => {
  const stored = JSON.parse(fs.readFileSync(path.join(root, 'tests/node/stored-links.json')));
  const md5 = (bytes) => createHash('md5').update(bytes).digest('hex');

  test('leans on dictionaries that have not changed', () => {
    const files = readFolder(path.join(root, 'core/sketch/dictionaries'));
    const sums = Object.fromEntries(
      Object.entries(files).map(([name, bytes]) => [name, md5(bytes)]),
    );
    expect(sums).toEqual(stored.dictionaries);
  });

  test.each(stored.links)('opens to its picture: $name', async ({ link, picture }) => {
    const { files, frame } = await readLink(link);
    const machine = (await build(files)).start();
    machine.run(frame);
    expect(md5(machine.picture().pixels)).toBe(picture);
  });
});
