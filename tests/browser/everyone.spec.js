import { makeLink } from '../../build/cli/api.js';
import { fill } from '../support/sketches.js';
import {
  button,
  expect,
  expectAccessible,
  expectColour,
  goToLine,
  passFrames,
  screenOf,
  test,
} from './support.js';

for (const colorScheme of ['light', 'dark']) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme, reducedMotion: 'reduce' });

    test('axe finds nothing in the playground', async ({ page, open }) => {
      await open(
        {
          'main.c': fill(undefined, 'puts("a"); // note'),
          'README.md': '# A\n[b](https://example.org) `c`',
        },
        { frame: 1 },
      );
      for (const tab of await page
        .getByRole('tablist', { name: 'Panels' })
        .getByRole('tab')
        .all()) {
        await tab.click();
        await page.waitForLoadState('networkidle');
        await expectAccessible(page, await tab.textContent());
      }
      await goToLine(page, 7);
      await page.keyboard.insertText(' @');
      await expect(page.locator('.cm-problem').first()).toBeVisible();
      await expectAccessible(page, 'a mistake');
      for (const name of ['Examples', 'Drafts', 'Share', 'Download', 'New file']) {
        await button(page, name).click();
        await expect(
          page.locator('dialog :is(a, input), .menu:popover-open').first(),
        ).toBeVisible();
        await expectAccessible(page, name);
        await page.keyboard.press('Escape');
      }
    });

    test('axe finds nothing in the other pages', async ({ page, site }) => {
      for (const [address, ready] of [
        ['#s=AAAA', '.nothing-open'],
        ['docs/embedding.html', 'main'],
        ['embed.html?editable#example=ps2-triangle', '.cm-line'],
        ['article/', 'canvas'],
      ]) {
        await page.goto(site + address);
        await expect(page.locator(ready).first()).toBeVisible();
        await expectAccessible(page, address);
      }
    });
  });
}

test('Tab goes through the whole page, and indents only after typing', async ({ page, open }) => {
  await open({ 'main.c': fill() }, { frame: 1 });
  const content = page.locator('.cm-content');
  const text = await content.textContent();
  const visited = [];
  for (let step = 0; step < 40; step++) {
    await page.keyboard.press('Tab');
    visited.push(await page.evaluate(() => document.activeElement.ariaLabel));
  }
  expect(visited).toEqual(
    expect.arrayContaining(['Share', 'Source of main.c', 'Play', 'Width of the code']),
  );
  expect(await content.textContent()).toBe(text);

  await goToLine(page, 4);
  await page.keyboard.press('Tab');
  await expect(content).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(content).not.toBeFocused();
});

test("on a 144 Hz screen it runs at the console's speed", async ({ page, open }) => {
  await page.addInitScript(() => {
    const waiting = new Map();
    let [now, count] = [0, 0];
    window.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.refreshScreen = () => {
      now += 1000 / 144;
      for (const [id, callback] of [...waiting]) waiting.delete(id) && callback(now);
    };
    // The page counts in tens while it plays, so listen to what the worker reports.
    const { addEventListener } = MessagePort.prototype;
    window.reachedFrame = 1;
    MessagePort.prototype.addEventListener = function (...args) {
      this.onmessage ??= ({ data }) => {
        window.reachedFrame = data.value?.frame ?? window.reachedFrame;
      };
      addEventListener.apply(this, args);
    };
  });
  await open({ 'main.c': fill() });
  await expect(page.getByTestId('frame')).toHaveText('1');
  await page.evaluate(async () => {
    for (let refresh = 0; refresh <= 144; refresh++) {
      window.refreshScreen();
      // Waits for the frames that are due, so that a slow host drops none.
      const due = Math.floor((refresh * 59) / 144);
      do await new Promise((resolve) => setTimeout(resolve));
      while (window.reachedFrame < due);
    }
  });
  await expect.poll(() => page.evaluate(() => window.reachedFrame)).toBe(61);
  await button(page, 'Pause').click();
  await expect(page.getByTestId('frame')).toHaveText('61');
});

test('without WebGL2 a plain canvas shows the picture', async ({ page, open }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === '2d' ? getContext.call(this, kind, options) : null;
    };
  });
  await open({ 'main.c': fill() });
  await expectColour(screenOf(page), [255, 0, 0]);
});

test('a lost context recovers, even while paused', async ({ page, open }) => {
  await open({ 'main.c': fill() }, { frame: 1 });
  await expectColour(screenOf(page), [255, 0, 0]);
  await screenOf(page).evaluate(async (canvas) => {
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const happens = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    extension.loseContext();
    await happens('webglcontextlost');
    extension.restoreContext();
    await happens('webglcontextrestored');
  });
  await expectColour(screenOf(page), [255, 0, 0]);
});

test('on a phone nothing is wider than the screen', async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(site);
  await passFrames(page, 2);
  await expect(page.locator('.cm-line').first()).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('Share shows the length, a QR code and snippets, and a file for a long link', async ({
  page,
  open,
  site,
}) => {
  await open({ 'main.c': fill() });
  await button(page, 'Share').click();
  const link = await makeLink({ 'main.c': fill() }, site);
  await expect(page.getByLabel('Link', { exact: true })).toHaveValue(link);
  await expect(page.getByText(`${link.length} characters`)).toBeVisible();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  await expect(page.getByLabel('Embed', { exact: true })).toHaveValue(
    /embed\.js.*<microcade-sketch src="http/,
  );
  await page.keyboard.press('Escape');

  const noise = Uint8Array.from({ length: 4000 }, (_, at) => (Math.sin(at) * 1e9) & 255);
  await open({ 'main.c': fill(), 'noise.bin': noise });
  await expect(page.getByRole('tab', { name: 'noise.bin' })).toBeVisible();
  await button(page, 'Share').click();
  await expect(page.getByText('cut a link this long')).toBeVisible();
  await expect(button(page, 'Download the zip')).toBeVisible();
});
