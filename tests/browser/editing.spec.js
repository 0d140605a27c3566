import fs from 'node:fs';
import path from 'node:path';
import { encodePng, makeZip, readZip, toBytes } from '../../build/cli/api.js';
import { pictureIn } from '../support/png.js';
import { counter, fill, rgbAt, writeFolder } from '../support/sketches.js';
import {
  button,
  download,
  expect,
  expectColour,
  goToLine,
  passFrames,
  photograph,
  screenOf,
  test,
} from './support.js';

const helpOf = (page) => page.locator('.cm-help').first();
const fileTabs = (page) => page.getByRole('tablist', { name: 'Files' }).getByRole('tab');

/**
 * The middle of the first place where the editor shows `text`. Not for use after typing: messages
 * then come and go between the lines, and move them.
 */
async function placeOf(page, text) {
  await expect(page.locator('.cm-content')).toContainText(text);
  return page.locator('.cm-content').evaluate(async (content, wanted) => {
    await document.fonts.ready;
    const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(wanted));
    const [range, start] = [new Range(), walker.currentNode.data.indexOf(wanted)];
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + wanted.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, text);
}

async function controlClick(page, text) {
  await page.keyboard.down('Control');
  await page.mouse.click(...(await placeOf(page, text)));
  await page.keyboard.up('Control');
}

async function hover(page, text) {
  await page.mouse.move(0, 0);
  await page.mouse.move(...(await placeOf(page, text)), { steps: 2 });
}

/** Drops files from the disk, as the browser itself would. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

const onDisk = (files) => {
  const folder = writeFolder(files);
  return Object.keys(files).map((name) => path.join(folder, name));
};

test('VU code has help on instructions and numbers, completion and signatures', async ({
  page,
  open,
}) => {
  await open({ 'main.vcl': `${counter}    iaddiu x, vi00, 32000\n` });
  await hover(page, 'ilw');
  await expect(helpOf(page)).toContainText('Latency: 4 cycles');
  await hover(page, '32000');
  await expect(helpOf(page)).toContainText('pixel column 272');
  await goToLine(page, 8);
  await page.keyboard.type('opmu');
  await expect(page.getByRole('option').first()).toHaveText('opmula');
  await page.keyboard.type('la acc, ');
  await expect(page.locator('.cm-help b')).toHaveText('fs');
});

test('C has help on macros and fixed point', async ({ page, open }) => {
  await open({ 'main.c': fill(undefined, 'uObjSprite s; s.s.objX = 90;') });
  await hover(page, 'objX');
  await expect(helpOf(page)).toContainText('90 means 22.5');
  await goToLine(page, 6);
  await page.keyboard.type(' gSPObjRect');
  await expect(page.getByRole('option').first()).toHaveText('gSPObjRectangle');
  await page.keyboard.type('angle(gdl++, ');
  await expect(page.locator('.cm-help b')).toHaveText('mptr');
});

test("a macro's name opens our header, and an edit there joins the sketch", async ({
  page,
  open,
}) => {
  await open({ 'main.c': fill() });
  await controlClick(page, 'gDPPipeSync');
  await expect(page.locator('.cm-activeLine')).toContainText('#define gDPPipeSync');
  await expect(page.getByText("One of Microcade's own files")).toBeVisible();
  await page.keyboard.type(' ');
  await expect(page.getByText("One of Microcade's own files")).toBeHidden();
});

test("a name of the engine's opens its file, and an edit there joins the sketch", async ({
  page,
  open,
}) => {
  await open({
    'main.asm': '\tinclude "engine.asm"\nObj_Index:\nInit:\n\trts\n\tjsr LoadPicture\n',
  });
  const joined = fileTabs(page).filter({ hasText: 'pictures.asm' });
  await controlClick(page, 'LoadPicture');
  await expect(page.locator('.cm-activeLine')).toHaveText('LoadPicture:');
  await expect(page.getByText("One of Microcade's own files")).toBeVisible();
  await page.keyboard.press('End');
  await page.keyboard.type(' bogus');
  await expect(page.getByText("One of Microcade's own files")).toBeHidden();
  await expect(joined).toBeVisible();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('bogus');
});

test('the picture follows a dragged number and a picked colour', async ({ page, open }) => {
  await open({ 'main.c': fill('0, 0, 205') });
  const [x, y] = await placeOf(page, '205');
  await page.keyboard.down('Alt');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 150, y, { steps: 5 });
  await expectColour(screenOf(page), [0, 0, 255]);
  await page.mouse.up();
  await page.keyboard.up('Alt');

  await page.getByLabel('Pick this colour').fill('#ffff00');
  await expect(page.locator('.cm-content')).toContainText('255, 255, 0, 1');
  await expectColour(screenOf(page), [255, 255, 0]);
});

test('files are added, renamed and deleted', async ({ page, open }) => {
  await open({ 'main.c': fill() });
  const enterName = async (name) => {
    await page.getByLabel('File name').fill(name);
    await page.keyboard.press('Enter');
  };
  const choose = async (item) => {
    await button(page, 'File actions').click();
    await page.getByRole('button', { name: item }).click();
  };
  await button(page, 'New file').click();
  await enterName('main.c');
  await expect(page.getByRole('alert')).toContainText('already');
  await enterName('a.h');
  await expect(fileTabs(page)).toHaveText(['a.h', 'main.c']);
  await choose('Rename');
  await enterName('b.h');
  await expect(fileTabs(page)).toHaveText(['b.h', 'main.c']);
  await choose('Delete');
  await expect(fileTabs(page)).toHaveText(['main.c']);
  await button(page, 'Undo').click();
  await expect(fileTabs(page)).toHaveText(['b.h', 'main.c']);
});

test('sources and pictures join the sketch; a folder, a zip or an entry opens anew', async ({
  page,
  open,
}) => {
  await open({ 'main.c': fill() });
  const dot = encodePng({ width: 1, height: 1, pixels: new Uint8ClampedArray(4) });
  await drop(page, onDisk({ 'a.h': '', 'dot.png': dot }));
  await expect(fileTabs(page)).toHaveText(['a.h', 'main.c', 'dot.png']);

  await drop(page, [writeFolder({ 'green.c': fill('0, 255, 0'), 'sub/b.h': '', '.DS_Store': '' })]);
  await expect(fileTabs(page)).toHaveText(['green.c', 'sub/b.h']);
  await expectColour(screenOf(page), [0, 255, 0]);

  await drop(page, onDisk({ 'a.zip': makeZip({ 'top/blue.c': fill('0, 0, 255') }) }));
  await expectColour(screenOf(page), [0, 0, 255]);

  const stop = Buffer.from('3c030080ff0200403c030080ff020000', 'hex');
  await drop(page, onDisk({ 'demo.bin': stop, 'demo.dat': new Uint8Array(16) }));
  await expect(page.locator('header .chip')).toHaveText('PS2');
  await expect(page.getByText('No problems')).toBeVisible();
});

test('a sketch downloads as a zip, console files, a PNG and a GIF', async ({ page, open }) => {
  const untouched = Buffer.from('\ufeff// caf\u00e9\r\n', 'utf16le');
  await open({ 'main.c': fill().replaceAll('\n', '\r\n'), 'old.h': untouched });
  await page.getByRole('tab', { name: 'old.h' }).click();
  await page.getByRole('tab', { name: 'main.c' }).click();
  await goToLine(page, 6);
  await page.keyboard.type('frames++;');
  const read = async (item) => fs.readFileSync((await download(page, item)).path);
  expect(readZip(await read('The sketch'))).toEqual({
    'main.c': toBytes(fill(undefined, 'frames++;').replaceAll('\n', '\r\n')),
    'old.h': new Uint8Array(untouched),
  });
  expect(rgbAt(pictureIn(await read('This frame')), 0, 0)).toEqual([255, 0, 0]);
  const gif = await read('An animation');
  expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)]).toEqual([
    'GIF89a',
    320,
    240,
  ]);

  await open({ 'a.vcl': counter });
  await expect(page.locator('header .chip')).toHaveText('PS2');
  expect(
    Object.keys(readZip(await read('real console')))
      .map(path.extname)
      .sort(),
  ).toEqual(['.bin', '.dat', '.vsm']);
});

test('what the sketch prints and says of itself stays text', async ({ page, open }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await open({
    'main.c': fill(undefined, `if (!frames) puts("${markup}");`),
    'sketch.json': JSON.stringify({ title: markup }),
    'README.md': `**Bold** ${markup} [a](javascript:alert(1)) ![b](http://localhost:1/b.png)`,
  });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  await expect(page.locator('.prose')).toHaveText(`Bold ${markup} a b`);
  await expect(page.locator('.prose img, .prose a')).toHaveCount(0);
  await page.getByRole('tab', { name: 'Output' }).click();
  await expect(page.locator('.output')).toHaveText(markup);
});

test.describe('the pad', () => {
  test.use({ hasTouch: true });
  const sketch = {
    'main.c': fill('255, seen ? 255 : 0, 0', 'static int seen; seen |= mc_pad() & A_BUTTON;'),
  };

  test('takes a touch, however short', async ({ page, open }) => {
    await open(sketch);
    await page.getByRole('tab', { name: 'Pad' }).click();
    await page.getByRole('button', { name: '(a button)' }).tap();
    await expectColour(screenOf(page), [255, 255, 0]);
  });

  test('takes a gamepad', async ({ page, open }) => {
    await open(sketch);
    await expectColour(screenOf(page), [255, 0, 0]);
    await page.evaluate(() => {
      navigator.getGamepads = () => [null, { buttons: [{ pressed: true }], axes: [0, 0] }];
    });
    await expectColour(screenOf(page), [255, 255, 0]);
  });

  test('leaves keys to the editor while one types', async ({ page, open }) => {
    await open({ 'main.c': `//\n${sketch['main.c']}` });
    await goToLine(page, 1);
    await page.keyboard.press('x');
    await expect(page.locator('.cm-line').first()).toHaveText('//x');
    await passFrames(page, 5);
    await expectColour(screenOf(page), [255, 0, 0]);
  });
});

test('the picture zooms to single pixels, takes a CRT look and fills the screen', async ({
  page,
  open,
}) => {
  await open({ 'main.c': fill('255, 255, 255') });
  const shades = async () => new Set((await photograph(screenOf(page))).pixels).size;
  await expectColour(screenOf(page), [255, 255, 255]);
  const plain = await shades();
  await button(page, 'CRT look').click();
  await expect.poll(shades).toBeGreaterThan(plain + 10);
  await button(page, 'CRT look').click();
  for (let step = 0; step < 5; step++) await button(page, 'Zoom in').click();
  // The lines between pixels.
  await expect.poll(async () => (await photograph(screenOf(page))).pixels.includes(217)).toBe(true);
  await button(page, 'Full screen').click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.className)).toBe('stage');
});

test('the theme and the panes are as they were left', async ({ page, open }) => {
  await open({ 'main.c': fill() });
  await button(page, 'Dark theme').click();
  const splitter = page.getByRole('separator', { name: 'Width of the code' });
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect((await splitter.boundingBox()).x).toBeCloseTo(400, -1);
});
