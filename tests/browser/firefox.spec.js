// Playwright drives only its own build of Firefox, so this uses Puppeteer.

import puppeteer from 'puppeteer-core';
import { makeLink } from '../../build/cli/api.js';
import { pictureIn } from '../support/png.js';
import { fill, rgbAt } from '../support/sketches.js';
import { expect, test } from './support.js';

const executablePath = process.env.MICROCADE_FIREFOX;

test('Firefox plays, edits, picks and embeds', async ({ site }) => {
  test.skip(!executablePath, 'Firefox is not installed');
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.setViewport({ width: 1366, height: 768 });
    await page.goto(
      await makeLink(
        { 'main.c': `${fill('red, 255 - red, 0').replace('int frames', 'int red; int frames')}` },
        site,
      ),
    );
    const colour = async () =>
      rgbAt(pictureIn(await (await page.waitForSelector('.screen > canvas')).screenshot()), 40, 90);
    await expect.poll(colour).toEqual([0, 255, 0]);

    await (await page.waitForSelector('.cm-line:nth-child(6)')).click();
    // Each key but the last leaves an error below the line, which must not disturb the typing.
    await page.keyboard.type('red = 255;', { delay: 80 });
    await expect.poll(colour).toEqual([255, 0, 0]);
    await page.click('.screen > canvas');
    await page.waitForFunction(() =>
      document.querySelector('.fragments')?.textContent.includes('main.c:12'),
    );

    await page.goto(`${site}embed.html#example=md-chain`);
    await page.waitForFunction(() => document.querySelector('microcade-sketch').frame > 5);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
