// What users feel in Chromium. Its slowing does not reach workers, so the worker's processor time up to
// a link's first picture is counted four times over, and a frame's time in it is in the section `sketches`.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { makeLink } from '../../build/cli/api.js';
import { chromium as chromiumPath } from '../../wasm/toolchain/tools.ts';
import { commandLine, examples } from '../support/sketches.js';
import { programs } from './programs.js';
import { median, printTable } from './report.js';

const SLOWING = 4;

/** Runs in the page: notes long tasks, and when builds start and pictures are shown. */
function watch() {
  const seen = { longTasks: 0, shown: [], loads: [] };
  globalThis.seen = seen;
  new PerformanceObserver((list) => {
    seen.longTasks += list.getEntries().length;
  }).observe({ type: 'longtask' });
  const before = (owner, method, note) => {
    const original = owner.prototype[method];
    owner.prototype[method] = function (...args) {
      note(...args);
      return original.apply(this, args);
    };
  };
  const notePicture = (width) => {
    if (width > 1 && seen.shown.push(performance.now()) === 1) performance.mark('picture');
  };
  before(MessagePort, 'postMessage', (message) => {
    if (message?.path?.[0] === 'load') seen.loads.push(performance.now());
  });
  before(WebGL2RenderingContext, 'texImage2D', (...args) => notePicture(args[3]));
  before(CanvasRenderingContext2D, 'putImageData', ({ width }) => notePicture(width));
}

async function newPage(browser, rate) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
  });
  const page = await context.newPage();
  await page.addInitScript(watch);
  const devtools = await context.newCDPSession(page);
  const slow = (by) => devtools.send('Emulation.setCPUThrottlingRate', { rate: by });
  // The browser is busy for a while with a new window.
  await page.waitForTimeout(1000);
  await slow(rate);
  return { page, slow };
}

/** The worker's processor milliseconds before the first picture, by its thread's clock. */
function workerTime({ traceEvents }) {
  const picture = traceEvents.find(({ name }) => name === 'picture');
  const ofPage = traceEvents.filter(({ pid }) => pid === picture.pid);
  const worker = ofPage.find(({ args }) => args?.name === 'DedicatedWorker thread');
  const later = ofPage.filter(({ tid, ts, tts }) => tid === worker.tid && tts && ts > picture.ts);
  if (!later.length) throw new Error("The trace lacks the worker's tasks.");
  return Math.min(...later.map(({ tts }) => tts)) / 1000;
}

async function openLink(browser, page, link) {
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  await page.goto(link);
  // A thread's last events are missing from a trace, so the worker must go on for a while.
  await page.waitForFunction(() => seen.shown.length > 60, null, { polling: 200 });
  const inWorker = workerTime(JSON.parse(await browser.stopTracing()));
  const shown = await page.evaluate(() => seen.shown[0]);
  return {
    'link to picture, ms': shown + (SLOWING - 1) * inWorker,
    "of it, the worker's": SLOWING * inWorker,
  };
}

async function measureSketch(browser, site, { name, files }) {
  const { page, slow } = await newPage(browser, SLOWING);
  const opening = await openLink(browser, page, await makeLink(files, site));
  await page.locator('.cm-line').first().click();
  await page.waitForTimeout(500);

  const read = () => page.evaluate(() => [seen.shown.length, seen.longTasks, performance.now()]);
  const before = await read();
  await page.waitForTimeout(2000);
  const after = await read();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('      ', { delay: 150 });
  const longTasks = (await read())[1] - before[1];

  await slow(1);
  await page.evaluate(() => seen.loads.splice(0));
  await page.keyboard.type('     ', { delay: 200 });
  const edits = await page.evaluate(() =>
    seen.loads.map((start) => seen.shown.find((time) => time > start) - start),
  );
  await page.context().close();
  return {
    sketch: name,
    ...opening,
    'pictures a second': (1000 * (after[0] - before[0])) / (after[2] - before[2]),
    'long tasks': longTasks,
    'edit, unslowed, ms': median(edits),
  };
}

async function rendererMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    'SystemInfo.getProcessInfo',
  );
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(execFileSync('ps', ['-o', 'rss=', '-p', id])));
  return Math.max(...sizes) / 1000;
}

async function measureEmbeds(browser, site) {
  const { page } = await newPage(browser, 1);
  await page.goto(`${site}docs/embedding.html`);
  const bare = await rendererMegabytes(browser);
  await page.goto(`${site}article/`);
  for (const embed of await page.locator('microcade-sketch').all()) {
    await embed.scrollIntoViewIfNeeded();
    await page.waitForFunction((element) => element.frame > 60, await embed.elementHandle());
  }
  printTable([
    { 'ten embeds, MB above a page of text': (await rendererMegabytes(browser)) - bare },
  ]);

  const embed = page.locator('microcade-sketch').last();
  const rows = [];
  for (const { name, files } of programs) {
    const times = await embed.evaluate(async (element, [[file, text]]) => {
      const fresh = Object.assign(document.createElement(element.localName), { textContent: text });
      fresh.setAttribute('file', file);
      document.body.append(fresh);
      const taken = [];
      for (let turn = 0; turn < 7; turn++) {
        const start = performance.now();
        await fresh.setFile(file, text + ' '.repeat(turn));
        taken.push(performance.now() - start);
      }
      fresh.remove();
      return taken;
    }, Object.entries(files));
    rows.push({ source: name, "an embed's setFile, ms": median(times) });
  }
  printTable(rows);
  await page.context().close();
}

export async function page() {
  const server = spawn(process.execPath, [commandLine, 'serve', '--port', '0']);
  const [site] = /http:\S+/.exec((await once(server.stdout, 'data'))[0]);
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    await measureEmbeds(browser, site);
    const rows = [];
    for (const sketch of [...examples, ...programs])
      rows.push(await measureSketch(browser, site, sketch));
    console.log(`\nThe page's thread is slowed ${SLOWING} times.`);
    printTable(rows);
  } finally {
    await browser.close();
    server.kill();
  }
}
