// Past a limit of docs/formats.md, the command line names it, with no stack trace.
import { makeZip } from 'microcade';
import { expect, test } from 'vitest';
import { fill, microcade, writeFolder } from '../support/sketches.js';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const nested = `${'('.repeat(5000)}1${')'.repeat(5000)}`;
const inC = (statement) => ({ 'main.c': fill(undefined, statement) });

const cases = {
  'too many files': Object.fromEntries(
    Array.from({ length: 2001 }, (_, index) => [`${index}.c`, '']),
  ),
  'a zip that unpacks too large': { 'a.zip': makeZip({ 'main.c': new Uint8Array(33 << 20) }) },
  'C nested too deeply': inC(`frames = ${nested};`),
  'a C macro that doubles': {
    'main.c': `#define M0 1,\n${lines(40, (n) => `#define M${n + 1} M${n} M${n}`)}\nint a[] = {M40};`,
  },
  'a C file that includes itself': { 'main.c': '#include "main.c"\n#include "main.c"\n' },
  'endless recursion': {
    'main.c': `int f(int n) { return f(n + 1) + 1; }\n${fill(undefined, 'f(0);')}`,
  },
  'too large an array': { 'main.c': `char all[1 << 30];\n${fill(undefined, 'all[0]++;')}` },
  'endless printing': inC('for (;;) puts("and on and on");'),
  'a display list that calls itself': {
    'main.c': '#include <ultra64.h>\nGfx scene[] = {gsSPBranchList(scene)};',
  },
  'too much for the RDP': inC(
    'for (int i = 0; i < 9000; i++) gDPFillRectangle(gdl++, 0, 0, 319, 239);',
  ),
  'too much for the GS': {
    'main.vcl':
      '.giftag sprite, blended, rgbaq, xyz2, xyz2\n.rgba 1, 1, 1\n.xyz 0, 0\n.xyz 640, 224\nagain: xgkick vi00\nb again',
  },
  'an endless RSP loop': { 'main.rsp': '.text\nagain: vadd $v01, $v01, $v01\nj again\nnop' },
  'an endless object': {
    'main.asm':
      '\tinclude "engine.asm"\nObj_Index: dc.l Obj_Player\nInit: addq.l #1,d0\n\tbra.s Init',
  },
  'VCL nested too deeply': { 'main.vcl': `iaddiu n, vi00, ${nested}` },
  'a VCL macro that calls itself': { 'main.vcl': '.macro M\nM\nM\n.endm\nM' },
  'an RSP file that includes itself': {
    'main.rsp': '.rsp\n.include "main.rsp"\n.include "main.rsp"',
  },
  '68000 repeats within repeats': {
    'main.asm': '\trept 100000\n\trept 100000\nx set 1\n\tendr\n\tendr',
  },
};

test.each(Object.keys(cases))('%s', (name) => {
  const folder = writeFolder(cases[name]);
  const { status, stderr } = microcade('run', 'a.zip' in cases[name] ? `${folder}/a.zip` : folder);
  expect(status).toBe(1);
  expect(stderr).toMatch(/error: .*(limit|budget)/);
  expect(stderr).not.toMatch(/^\s+at /m);
});
