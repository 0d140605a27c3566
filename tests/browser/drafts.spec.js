import fs from 'node:fs';
import path from 'node:path';
import { fill, root } from '../support/sketches.js';
import {
  button,
  expect,
  expectColour,
  goToLine,
  passFrames,
  replaceText,
  screenOf,
  serveFolder,
  test,
} from './support.js';

const textOf = (page) => page.locator('.cm-content');

async function note(page, words) {
  await goToLine(page, 1);
  await page.keyboard.insertText(` // ${words}`);
  await expect(page).toHaveURL(/#draft=/);
  await expect(page.locator('.save-state[data-state=saved]')).toBeVisible();
}

async function draftRows(page) {
  await button(page, 'Drafts').click();
  return page.locator('.drafts > li');
}

test('a draft outlasts a reload, and a crash', async ({ page, open, context }) => {
  await open({ 'main.c': fill() });
  await note(page, 'first');
  await page.reload();
  await expect(textOf(page)).toContainText('// first');
  await note(page, 'second');

  const [address, crashed] = [page.url(), page.waitForEvent('crash')];
  (await context.newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;
  const next = await context.newPage();
  await next.goto(address);
  await expect(textOf(next)).toContainText('// first // second');
});

test('a draft outlasts a runaway program', async ({ page, open }) => {
  await open({ 'main.c': fill() });
  await replaceText(page, fill(undefined, 'for (;;) frames++;'));
  await expect(page.locator('.save-state[data-state=saved]')).toBeVisible();
  await page.reload();
  await expect(textOf(page)).toContainText('for (;;)');
});

test('opening a link or an example leaves the draft, and its original offers it', async ({
  page,
  open,
  site,
}) => {
  await page.goto(`${site}#example=ps2-triangle`);
  await note(page, 'mine');
  await open({ 'main.c': fill() });
  await expectColour(screenOf(page), [255, 0, 0]);
  await page.goto(`${site}#example=ps2-triangle`);
  await expect(button(page, 'Open your draft')).toBeVisible();
  await expect(textOf(page)).not.toContainText('mine');
  await button(page, 'Open your draft').click();
  await expect(textOf(page)).toContainText('mine');
});

test('starting a sketch afresh moves its draft into the history', async ({ page, site }) => {
  await page.goto(`${site}#example=ps2-triangle`);
  await note(page, 'older');
  await page.goto(`${site}#example=ps2-triangle`);
  await expect(textOf(page)).not.toContainText('older');
  await note(page, 'newer');
  await expect(await draftRows(page)).toHaveCount(1);
  await button(page, 'History').click();
  await button(page, 'Restore').click();
  await expect(textOf(page)).toContainText('older');

  await draftRows(page);
  await button(page, 'History').click();
  await button(page, 'Restore').first().click();
  await expect(textOf(page)).toContainText('newer');
});

test('two tabs on one draft each keep their work', async ({ page, open, context }) => {
  await open({ 'main.c': fill() });
  await note(page, 'both');
  const second = await context.newPage();
  await second.goto(page.url());
  await note(second, 'second');
  await note(page, 'first');
  await expect(page.getByText('Another tab has changed this draft')).toBeVisible();
  await Promise.all([page.reload(), second.reload()]);
  await expect(textOf(page)).toContainText('// both // first');
  await expect(textOf(second)).toContainText('// both // second');
});

for (const [state, sabotage] of Object.entries({
  blocked: () => {
    const refuse = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage'])
      Object.defineProperty(window, name, { get: refuse });
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
})) {
  test(`where storage is ${state}, the page works and says so`, async ({ page, open, site }) => {
    await page.addInitScript(sabotage);
    await open({ 'main.c': fill() });
    await replaceText(page, fill('0, 255, 0'));
    await expect(page.getByRole('alert')).toContainText('storage is blocked or full');
    await expectColour(screenOf(page), [0, 255, 0]);
    await page.goto(`${site}#example=ps2-triangle`);
    await (await draftRows(page)).getByRole('link').click();
    await expectColour(screenOf(page), [0, 255, 0]);
  });
}

test.describe('after one visit', () => {
  test.use({ serviceWorkers: 'allow' });

  async function visit(page) {
    const host = await serveFolder(path.join(root, 'build/site'));
    await page.goto(host.address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    return host;
  }

  test('it works offline, other consoles and the manual too', async ({ page }) => {
    const host = await visit(page);
    host.close();
    await page.goto(`${host.address}#example=n64-sprite`);
    await page.reload();
    await passFrames(page, 2);
    await expect(textOf(page)).toContainText('uObjSprite');
    await page.goto(`${host.address}docs/architecture.html`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Architecture');
  });

  test("an update never mixes two versions' files", async ({ page, context }) => {
    const host = await visit(page);
    const read = (name) => fs.readFileSync(path.join(root, 'build/site', name), 'utf8');
    host.replace('/index.html', read('index.html').replace('<body>', '<body data-version="2">'));
    host.replace('/sw.js', read('sw.js').replace(/(url:"index\.html",revision:")\w+/, '$1two'));
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expect
      .poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting))
      .toBe(true);
    await page.reload();
    await expect(page.locator('body')).not.toHaveAttribute('data-version');

    await page.close();
    const versionInNewTab = async () => {
      const tab = await context.newPage();
      await tab.goto(host.address);
      const version = await tab.locator('body').getAttribute('data-version');
      await tab.close();
      return version;
    };
    await expect.poll(versionInNewTab).toBe('2');
    host.close();
  });
});

test('if the core traps, the page says so, keeps the draft and starts it again', async ({
  page,
  open,
}) => {
  await open({ 'main.c': fill() });
  await replaceText(page, fill('0, 255, 0'));
  await expectColour(screenOf(page), [0, 255, 0]);
  await page.workers()[0].evaluate(() => {
    const { set } = Uint8Array.prototype;
    Uint8Array.prototype.set = () => {
      Uint8Array.prototype.set = set;
      throw new WebAssembly.RuntimeError('unreachable');
    };
  });
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('core stopped');
  await button(page, 'Restart').click();
  await expect(page.getByText('No problems')).toBeVisible();
  await expect(textOf(page)).toContainText('0, 255, 0');
});
