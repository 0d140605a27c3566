// Small sketches, and the places of larger ones, for the tests in Node and in the browser.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');
export const commandLine = path.join(root, 'build/cli/microcade.js');
export const shared = path.join(root, '../shared');
export const hasShared = fs.existsSync(shared);

export function microcade(...args) {
  return spawnSync(process.execPath, [commandLine, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 24,
  });
}

export function readFolder(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

const scratch = path.join(root, 'build', 'scratch');

/** A new folder that holds `files`. The next `npm test` removes it. */
export function writeFolder(files = {}) {
  fs.mkdirSync(scratch, { recursive: true });
  const folder = fs.mkdtempSync(path.join(scratch, 'test-'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Fills the N64's screen with a colour. `statement` is line 6, and runs each frame. */
export function fill(colour = '255, 0, 0', statement = '') {
  return `#include <ultra64.h>
#include <microcade.h>
#include <stdio.h>
int frames;
Gfx *draw(Gfx *gdl) {
    ${statement}
    frames++;
    gDPPipeSync(gdl++);
    gDPSetCycleType(gdl++, G_CYC_FILL);
    gDPSetRenderMode(gdl++, G_RM_NOOP, G_RM_NOOP2);
    gDPSetFillColor(gdl++, GPACK_RGBA5551(${colour}, 1) * 0x10001u);
    gDPFillRectangle(gdl++, 0, 0, 319, 239);
    return gdl;
}
`;
}

/** Counts frames in quadword 0, and keeps the pad in quadword 1. */
export const counter = `start:
    ilw.x   count, 0(vi00)
    iaddiu  count, count, 1
    isw.x   count, 0(vi00)
    ilw.w   pad, 1023(vi00)
    isw.x   pad, 1(vi00)
`;

export const endlessVu = 'spin:\n    b spin\n';

export function rgbAt({ width, pixels }, x, y) {
  return [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

/** How many pixels differ by more than `delta` in some channel. */
export function outliers(a, b, delta = 0) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  let count = 0;
  for (let at = 0; at < a.pixels.length; at += 4) {
    count += [0, 1, 2].some((c) => Math.abs(a.pixels[at + c] - b.pixels[at + c]) > delta);
  }
  return count;
}

/** The sketches of ../shared that have a picture, with how closely it must be met. */
export const references = [
  { name: 'starfield', frames: 60, picture: 'starfield-frame60.png', delta: 2 },
  { name: 'starfield-pad', frames: 60, picture: 'starfield-frame60.png', delta: 2 },
  { name: 'sprite-atlas', frames: 10, picture: 'sprite-atlas-frame10.png' },
  { name: 'scrolling-background', frames: 40, picture: 'scrolling-background-frame40.png' },
  { name: 'lit-ball', frames: 12, picture: 'lit-ball-frame12.png', delta: 16, allowed: 768 },
].map((reference) => ({
  delta: 0,
  allowed: 0,
  ...reference,
  folder: path.join(shared, 'sketches', reference.name),
  picture: path.join(shared, 'sketches/expected', reference.picture),
}));

const gallery = path.join(root, 'examples/sketches');

export const examples = fs
  .readdirSync(gallery)
  .map((name) => ({ name, files: readFolder(path.join(gallery, name)) }));

/** A lesson whose answer stores the harness's random word, plus `added`, in quadword 0. */
export const answer = (added) => `ilw.z n, 1023(vi00)\niaddiu n, n, ${added}\nisw.x n, 0(vi00)\n`;
export const lesson = {
  'README.md': '# Add seven\n\nAdd **seven**.\n\n```figure\nstarter\n```\n',
  'lesson.json': JSON.stringify({
    id: 'seven',
    title: 'Add seven',
    hints: ['Use `iaddiu`.', 'Change the 0.'],
    checks: [
      { name: 'The sum', kind: 'memory', memory: 'vu1.data', points: 2 },
      { name: 'Quick', kind: 'cycles', most: 20, par: 9 },
    ],
  }),
  'starter/main.vcl': answer(0),
  'solution/main.vcl': answer(7),
};

/** Red in front of green, then one box off screen and one hidden. */
export const twoBoxes = `boxes:  .giftag sprite, rgbaq, xyz2, xyz2
        .rgba   255, 0, 0
        .xyz    0, 0, 9
        .xyz    20, 10, 9
        .rgba   0, 255, 0
        .xyz    10, 0, 5
        .xyz    30, 10, 5
        .rgba   0, 0, 255
        .xyz    700, 0
        .xyz    720, 10
        .rgba   0, 0, 255
        .xyz    2, 2, 1
        .xyz    8, 8, 1
        iaddiu  packet, vi00, boxes
        xgkick  packet
`;

export const dataMaker = {
  'main.vcl': 'iaddiu unused, vi00, 1',
  'main.c': `#include <gifpacket.h>
#include <stdio.h>
qword_t memory[3];
int main(void) {
    gifpacket_t packet;
    gifpacket_init(&packet, memory);
    for (int i = 0; i < 3; i++)
        gifpacket_addints(&packet, 10 + i, 0, 0, 0);
    puts("made");
    return 0;
}`,
};
