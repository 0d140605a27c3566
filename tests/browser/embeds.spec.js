import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { makeLink, makeZip, readLink, toBytes } from '../../build/cli/api.js';
import { fill, root, writeFolder } from '../support/sketches.js';
import { test as base, expect, expectColour, replaceText, serveFolder } from './support.js';

const SITE = path.join(root, 'build/site');
const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const FAR_DOWN = '<p>Text</p>'.repeat(200);

// Every article is at another origin than the site, which is under a sub-path, and has the least
// policy that an embed is promised to work under.
const test = base.extend({
  article: async ({ page }, use) => {
    const cors = { 'Access-Control-Allow-Origin': '*' };
    const site = await serveFolder(SITE, { prefix: '/some/path', headers: cors });
    const policy = `default-src 'self' ${new URL(site.address).origin} 'wasm-unsafe-eval'; worker-src blob:`;
    const folder = writeFolder({
      'blue.zip': makeZip({ 'main.c': fill('0, 0, 255') }),
      'green.c': fill('0, 255, 0'),
    });
    const blog = await serveFolder(folder, { headers: { 'Content-Security-Policy': policy } });
    await use(async (body) => {
      const script = `<script type="module" src="${site.address}embed.js"></script>`;
      blog.replace('/', `<!doctype html><meta charset="utf-8">${script}${body}`);
      await page.goto(blog.address);
      return { site: site.address, embeds: page.locator('microcade-sketch') };
    });
    site.close();
    blog.close();
  },
});

const inline = (attributes = '') =>
  `<microcade-sketch ${attributes}><script type="text/plain" data-file="main.c">\n${fill()}</script></microcade-sketch>`;
const frameOf = (embed) => embed.evaluate((element) => element.frame);
const expectPlaying = async (embed) =>
  expect.poll(() => frameOf(embed)).toBeGreaterThan((await frameOf(embed)) + 2);

async function expectStill(page, embed) {
  const standsStill = async () => {
    const before = await frameOf(embed);
    await page.waitForTimeout(300);
    return before > 0 && before === (await frameOf(embed));
  };
  await expect.poll(standsStill).toBe(true);
}

test('it takes a link, a zip, a source file, or source inside it', async ({ article }) => {
  const link = await makeLink({ 'main.c': fill('255, 255, 0') }, 'https://example.org/');
  const sources = [link, 'blue.zip', 'green.c'].map(
    (src) => `<microcade-sketch src="${src}"></microcade-sketch>`,
  );
  const bare = `<microcade-sketch>${fill('0, 255, 255').replaceAll('<', '&lt;')}</microcade-sketch>`;
  const { embeds } = await article(sources.join('') + inline() + bare);
  for (const [index, colour] of [[255, 255, 0], BLUE, GREEN, RED, [0, 255, 255]].entries()) {
    await embeds.nth(index).scrollIntoViewIfNeeded();
    await expectColour(embeds.nth(index).locator('canvas'), colour);
  }
});

test('it says what is wrong with its sketch', async ({ article }) => {
  const { embeds } = await article(
    '<microcade-sketch src="gone.zip"></microcade-sketch><microcade-sketch>oops a</microcade-sketch>',
  );
  await expect(embeds.first().getByRole('status')).toContainText('gone.zip could not be loaded');
  await expect(embeds.last().getByRole('status')).toContainText('main.vcl:1:');
});

for (const example of ['ps2-logo', 'n64-sprite']) {
  test(`a page fetches 12 kB until one is in view, and 400 kB to play ${example}`, async ({
    page,
    article,
    context,
  }) => {
    const fetched = new Set();
    context.on('request', (request) => fetched.add(/\/some\/path\/(.*)/.exec(request.url())?.[1]));
    const size = () =>
      [...fetched]
        .filter(Boolean)
        .reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(SITE, name))).length, 0);
    const { embeds, site } = await article(`${FAR_DOWN}<microcade-sketch></microcade-sketch>`);
    await embeds.evaluate(
      (element, src) => element.setAttribute('src', src),
      `${site}examples/${example}.zip`,
    );
    await page.waitForTimeout(500);
    expect(size()).toBeLessThanOrEqual(12_000);
    await embeds.scrollIntoViewIfNeeded();
    await expectPlaying(embeds);
    expect([...fetched].filter((name) => /(ps2|n64|md)-.*wasm/.test(name))).toHaveLength(1);
    expect([...fetched].filter((name) => /edit/.test(name))).toEqual([]);
    expect(size()).toBeLessThanOrEqual(400_000);
    console.log(`${example}: ${size()} bytes gzipped`);
  });
}

test('it pauses off screen, takes no focus, does not scroll, and stores nothing', async ({
  page,
  article,
}) => {
  const { embeds } = await article(
    `<input autofocus>${'<p>Text</p>'.repeat(18)}${inline('editable')}${FAR_DOWN}`,
  );
  await expectPlaying(embeds);
  await expect(embeds.locator('.cm-content')).toContainText('ultra64');
  await expect(page.locator('body > input')).toBeFocused();
  const traces = async () => [
    scrollY,
    localStorage.length,
    document.cookie,
    await indexedDB.databases(),
  ];
  expect(await page.evaluate(traces)).toEqual([0, 0, '', []]);
  await page.evaluate(() => scrollTo(0, 5000));
  await expectStill(page, embeds);
  await embeds.scrollIntoViewIfNeeded();
  await expectPlaying(embeds);
});

test('with reduced motion it shows a picture and waits', async ({ page, article }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const { embeds } = await article(inline());
  await expectColour(embeds.locator('canvas'), RED);
  await expectStill(page, embeds);
  await embeds.getByRole('button', { name: 'Play' }).click();
  await expectPlaying(embeds);
});

test('an edit shows in place, and goes along to the playground', async ({ page, article }) => {
  const { embeds, site } = await article(inline('editable'));
  await replaceText(page, fill('0, 255, 0'), embeds);
  await expectColour(embeds.locator('canvas'), GREEN);
  await embeds.getByRole('link').hover();
  await expect(embeds.getByRole('link')).toHaveAttribute('href', /#/);
  const link = await embeds.getByRole('link').getAttribute('href');
  expect(link.startsWith(`${site}#`)).toBe(true);
  expect((await readLink(link)).files).toEqual({ 'main.c': toBytes(fill('0, 255, 0')) });
  await page.goto(link);
  await expectColour(page.locator('.screen > canvas').first(), GREEN);
});

test('a tutorial can set a file, seek a frame and listen', async ({ article }) => {
  const { embeds } = await article(inline('paused'));
  const heard = await embeds.evaluate(async (sketch, source) => {
    await sketch.pause();
    const events = [];
    for (const type of ['build', 'frame'])
      sketch.addEventListener(type, ({ detail }) => events.push(detail));
    await sketch.setFile('main.c', 'oops');
    await sketch.setFile('main.c', source);
    await sketch.seek(25);
    return events;
  }, fill('0, 0, frames == 25 ? 255 : 0'));
  expect(heard.slice(0, 2)).toMatchObject([{ ok: false }, { ok: true, diagnostics: [] }]);
  expect(heard.at(-1)).toEqual({ frame: 25 });
  await expectColour(embeds.locator('canvas'), BLUE);
});

test('fifty share one core, all play, and removing them frees it', async ({ page, article }) => {
  const { embeds } = await article(inline().repeat(50));
  for (const index of [...Array(50).keys(), 0]) {
    await embeds.nth(index).scrollIntoViewIfNeeded();
    await expect.poll(() => frameOf(embeds.nth(index)), { intervals: [20] }).toBeGreaterThan(0);
  }
  await expectPlaying(embeds.first());
  await expectColour(embeds.first().locator('canvas'), RED);
  expect(page.workers()).toHaveLength(1);
  await page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => page.workers().length).toBe(0);
});

test('the iframe form needs no script in the article', async ({ page, site }) => {
  const link = await makeLink({ 'main.c': fill('0, 255, 0') }, `${site}embed.html`);
  const blog = await serveFolder(
    writeFolder({ 'index.html': `<iframe src="${link}" width="640" height="520"></iframe>` }),
  );
  await page.goto(blog.address);
  await expectColour(page.frameLocator('iframe').locator('canvas'), GREEN);
  blog.close();
});

test('every embed of the example article plays', async ({ page, site }) => {
  await page.goto(`${site}article/`);
  const embeds = page.locator('microcade-sketch');
  await expect(embeds).toHaveCount(10);
  for (const embed of await embeds.all()) {
    await embed.scrollIntoViewIfNeeded();
    await expect.poll(() => frameOf(embed)).toBeGreaterThan(0);
    await expect(embed.getByRole('status')).toBeEmpty();
  }
});
