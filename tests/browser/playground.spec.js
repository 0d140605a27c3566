import fs from 'node:fs';
import { makeLink } from '../../build/cli/api.js';
import { pictureIn } from '../support/png.js';
import {
  endlessVu,
  fill,
  hasShared,
  outliers,
  readFolder,
  references,
} from '../support/sketches.js';
import {
  button,
  download,
  expect,
  expectColour,
  goToLine,
  passFrames,
  photograph,
  replaceText,
  screenOf,
  test,
} from './support.js';

const [RED, GREEN] = [
  [255, 0, 0],
  [0, 255, 0],
];

async function changeOver(page, frames) {
  const before = await photograph(screenOf(page));
  await passFrames(page, frames);
  return outliers(before, await photograph(screenOf(page)));
}

test('it opens on a moving example, shown through WebGL2', async ({ page, site }) => {
  await page.goto(site);
  await passFrames(page, 2);
  expect(await changeOver(page, 5)).toBeGreaterThan(100);
  expect(await screenOf(page).evaluate((canvas) => !!canvas.getContext('webgl2'))).toBe(true);
  const { width, height } = await screenOf(page).boundingBox();
  expect(width / height).toBeCloseTo(4 / 3, 2);
});

test('an edit changes the picture, and a mistake is marked and keeps it', async ({
  page,
  open,
}) => {
  await open({ 'main.c': fill('frames < 0 ? 0 : 255, frames < 0 ? 255 : 0, 0') });
  await expectColour(screenOf(page), RED);
  await goToLine(page, 6);
  await page.keyboard.type('frames = -9;');
  await expectColour(screenOf(page), GREEN);

  await page.keyboard.type(' oops = 1;');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('oops');
  await expect(page.locator('.cm-problem')).toHaveAttribute('data-problem', /oops/);
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('main.c:6');
  await expect(page.getByText('Last good build')).toBeVisible();
  await expectColour(screenOf(page), GREEN);
  await passFrames(page, 2);
});

test('Circle stops the stars, and Cross the logo', async ({ page, site }) => {
  await page.goto(`${site}#example=ps2-logo`);
  await passFrames(page, 2);
  await screenOf(page).click();
  await page.keyboard.down('x');
  await passFrames(page, 4);
  expect(await changeOver(page, 5)).toBeGreaterThan(100);
  await page.keyboard.down('c');
  await passFrames(page, 4);
  expect(await changeOver(page, 5)).toBe(0);
  await page.keyboard.up('c');
  expect(await changeOver(page, 8)).toBeGreaterThan(100);
});

test('Share gives a link that opens to the same picture in a fresh profile', async ({
  page,
  site,
  browser,
}) => {
  await page.goto(`${site}#example=ps2-logo`);
  await passFrames(page, 10);
  await button(page, 'Pause').click();
  await goToLine(page, 1);
  await page.keyboard.type(' (edited)');
  await expect(page.getByText('Draft saved')).toBeVisible();
  await button(page, 'Share').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await expect(page.getByText('other people cannot open it')).toBeVisible();
  await page.keyboard.press('Escape');
  const [, frame] = /frame=(\d+)/.exec(link);
  await expect(page.getByTestId('frame')).toHaveText(frame);
  const picture = await photograph(screenOf(page));

  const fresh = await (await browser.newContext()).newPage();
  await fresh.goto(link);
  await expect(fresh.getByTestId('frame')).toHaveText(frame);
  await expect(fresh.locator('.cm-line').first()).toContainText('(edited)');
  await expect.poll(async () => outliers(await photograph(screenOf(fresh)), picture)).toBe(0);
  await fresh.context().close();
});

test('a cut link says so and opens nothing', async ({ page, site }) => {
  await page.goto((await makeLink({ 'main.c': fill() }, site)).slice(0, -20));
  await expect(page.getByRole('alert')).toContainText('cut short or damaged');
  await expect(page.locator('.cm-editor')).toHaveCount(0);
});

for (const [name, files, place] of [
  ['C', { 'main.c': fill(undefined, 'for (;;) {}') }, 'main.c:6'],
  ['VU code', { 'main.vcl': endlessVu }, 'main.vcl:2'],
]) {
  test(`an endless loop in ${name} is an error at its line, and the page goes on`, async ({
    page,
    open,
  }) => {
    await open(files);
    await expect(page.getByRole('list', { name: 'Problems' })).toContainText(place);
    await expect(page.locator('.cm-problem')).toBeVisible();
    await replaceText(page, name === 'C' ? fill() : 'iaddiu k, vi00, 1\nisw.x k, 0(vi00)\n');
    await expect(page.getByText('No problems')).toBeVisible();
    await passFrames(page, 3);
  });
}

test('pause, step and restart; an edit while paused returns to the frame', async ({
  page,
  open,
}) => {
  await open({ 'main.c': fill() }, { frame: 30 });
  await expect(page.getByTestId('frame')).toHaveText('30');
  await button(page, 'Next frame').click();
  await expect(page.getByTestId('frame')).toHaveText('31');
  await replaceText(page, fill('0, frames == 31 ? 255 : 0, 0'));
  await expectColour(screenOf(page), GREEN);
  await button(page, 'Restart').click();
  await expect(page.getByTestId('frame')).toHaveText('1');
  await button(page, 'Play').click();
  await passFrames(page, 3);
});

test('the examples menu opens each console', async ({ page, site }) => {
  await page.goto(site);
  await button(page, 'Examples').click();
  await page.getByRole('tab', { name: 'N64' }).click();
  await page.getByRole('dialog').getByRole('link').first().click();
  await expect(page.locator('header .chip')).toHaveText('N64');
  await expect(page.getByText('No problems')).toBeVisible();
});

for (const { name, folder, frames, picture, delta, allowed } of references) {
  test(`the reference sketch ${name} gives its picture`, async ({ page, open }) => {
    test.skip(!hasShared, 'there is no ../shared');
    await open(readFolder(folder), { frame: frames });
    await expect(page.getByTestId('frame')).toHaveText(String(frames));
    const saved = pictureIn(fs.readFileSync((await download(page, 'This frame')).path));
    const wanted = pictureIn(fs.readFileSync(picture));
    // A download has square pixels, so each PS2 row is there twice.
    const [row, repeat] = [4 * saved.width, saved.height / wanted.height];
    const pixels = saved.pixels.filter((_, at) => Math.floor(at / row) % repeat === 0);
    expect(outliers({ ...wanted, pixels }, wanted, delta)).toBeLessThanOrEqual(allowed);
  });
}

test('Circle stops the stars of the reference sketch', async ({ page, open }) => {
  test.skip(!hasShared, 'there is no ../shared');
  await open(readFolder(references[1].folder));
  await screenOf(page).click();
  expect(await changeOver(page, 5)).toBeGreaterThan(100);
  await page.keyboard.down('c');
  await passFrames(page, 4);
  expect(await changeOver(page, 5)).toBe(0);
});
