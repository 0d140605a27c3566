// A served site for each worker, and ways to look at the page as a person would.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { makeLink } from '../../build/cli/api.js';
import { pictureIn } from '../support/png.js';
import { commandLine, rgbAt } from '../support/sketches.js';

export { expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
    async ({}, use) => {
      const server = spawn(process.execPath, [commandLine, 'serve', '--port', '0']);
      const [printed] = await once(server.stdout, 'data');
      await use(/http:\S+/.exec(printed)[0]);
      server.kill();
    },
    { scope: 'worker' },
  ],

  // Every test also finds that nothing throws, breaks a policy, or is fetched from another host.
  context: async ({ context }, use) => {
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('console', (message) => {
      if (/Content Security Policy/i.test(message.text())) faults.push(message.text());
    });
    context.on('request', (request) => {
      if (!/^(blob:|data:|http:\/\/(localhost|127\.0\.0\.1):)/.test(request.url()))
        faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  /** Opens a sketch by its link, and waits for it to be built. */
  open: async ({ page, site }, use) => {
    await use(async (files, view) => {
      await page.goto(await makeLink(files, site, view));
      await expect(page.locator('.problems [role=status]')).not.toHaveText('Building…');
    });
  },
});

export const screenOf = (page) => page.locator('.screen > canvas').first();
export const button = (page, name) => page.getByRole('button', { name, exact: true });

export async function photograph(canvas) {
  return pictureIn(await canvas.screenshot());
}

export async function expectColour(canvas, rgb) {
  const centre = async () => {
    const picture = await photograph(canvas);
    return rgbAt(picture, picture.width >> 1, picture.height >> 2);
  };
  await expect.poll(centre).toEqual(rgb);
}

export async function expectAccessible(page, view) {
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(found, view).toEqual([]);
}

export async function frameOf(page) {
  return Number(await page.getByTestId('frame').textContent());
}

export async function passFrames(page, count) {
  const wanted = (await frameOf(page)) + count;
  await expect.poll(() => frameOf(page)).toBeGreaterThanOrEqual(wanted);
}

/** Puts the caret at the end of a line. `within` is the page or an embed. */
export async function goToLine(page, line, within = page) {
  // Away from a hover's card.
  await page.mouse.move(0, 0);
  await within.locator('.cm-line').first().click();
  await page.keyboard.press('Control+Home');
  for (let at = 1; at < line; at++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('End');
}

export async function replaceText(page, text, within = page) {
  await within.locator('.cm-line').first().click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

/** Chooses an item of the Download menu, and returns the file's name and path. */
export async function download(page, item) {
  await button(page, 'Download').click();
  const started = page.waitForEvent('download', { timeout: 100_000 });
  await page.getByRole('button', { name: item }).click();
  const file = await started;
  return { name: file.suggestedFilename(), path: await file.path() };
}

/** A static host on loopback, with the folder under `prefix`. `replace` overrides one path. */
export async function serveFolder(folder, { prefix = '', headers = {} } = {}) {
  const [files, replaced] = [sirv(folder, { dev: true }), new Map()];
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    request.url = request.url.startsWith(prefix) ? request.url.slice(prefix.length) : '/nothing';
    const name = request.url.split('?')[0];
    if (!replaced.has(name)) return files(request, response);
    response.setHeader('Content-Type', name.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.end(replaced.get(name));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    address: `http://127.0.0.1:${server.address().port}${prefix}/`,
    replace: (name, content) => replaced.set(name, content),
    close: () => server.close().closeAllConnections(),
  };
}
