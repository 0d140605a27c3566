import { counter, dataMaker, fill, twoBoxes } from '../support/sketches.js';
import {
  button,
  expect,
  expectColour,
  frameOf,
  goToLine,
  passFrames,
  screenOf,
  test,
} from './support.js';

const boxes = { 'main.vcl': twoBoxes };
const panel = (page) => page.locator('#panel');
const activeLine = (page) => page.locator('.cm-activeLine');

async function show(page, name) {
  await page.getByRole('tab', { name, exact: true }).click();
  return panel(page);
}

test('a click gives the history of a pixel, and leads to its line', async ({ page, open }) => {
  await open(boxes, { frame: 1 });
  const { width, height } = await screenOf(page).boundingBox();
  await screenOf(page).click({ position: { x: (15.5 * width) / 640, y: (5.5 * height) / 224 } });
  await expect(panel(page).locator('summary')).toContainText([
    'rejected: depth',
    'leaves 255, 0, 0',
    'from the board',
  ]);
  await panel(page).getByRole('button', { name: 'main.vcl:2' }).click();
  await expect(activeLine(page)).toContainText('255, 0, 0');
  await expect(page.getByText('Line 2 drew 200 of these pixels')).toBeVisible();
  await expect(page.getByTestId('lit')).toBeVisible();
});

test('the keys move the picked pixel, and a link carries it', async ({ page, open }) => {
  await open(boxes, { frame: 1, pixel: { x: 19, y: 0 } });
  await expect(panel(page).getByRole('status')).toContainText('255, 0, 0');
  await screenOf(page).press('ArrowRight');
  await expect(panel(page).getByRole('status')).toContainText('0, 255, 0');
  await screenOf(page).press('p');
  await expect(panel(page).getByLabel('x')).toHaveValue('320');
});

test('Missing says why, and Frame scrubs and decodes', async ({ page, open }) => {
  await open(boxes, { frame: 1 });
  await expect((await show(page, 'Missing')).locator('summary')).toContainText([
    'off screen',
    'behind',
  ]);
  await expect(panel(page)).toContainText(/corners.*XYZ2.*main.vcl:10/);
  await open({ 'main.c': fill() }, { frame: 1 });
  await expect(await show(page, 'Frame')).toContainText('Fill Rectangle');
  await expect(panel(page)).not.toContainText('Set Scissor');
  await page.getByLabel("The board's commands too").check();
  await expect(panel(page)).toContainText('Set Scissor');
  await expectColour(screenOf(page), [255, 0, 0]);
  await page.getByLabel('Part of the frame').fill('2');
  await expectColour(screenOf(page), [0, 0, 0]);
  await show(page, 'About');
  await expectColour(screenOf(page), [255, 0, 0]);
});

test('time goes back, with the pad and what was printed', async ({ page, open }) => {
  await open({
    'main.c': fill(
      '0, held ? 255 : 0, 255',
      'static int held; held |= mc_pad(); printf("[%d]", frames);',
    ),
  });
  await passFrames(page, 5);
  await screenOf(page).press('x');
  await expectColour(screenOf(page), [0, 255, 255]);
  await button(page, 'Pause').click();
  await button(page, 'Next frame').click();
  await button(page, 'Frame back').click();
  const last = await page.getByLabel('Timeline').getAttribute('max');
  await page.getByLabel('Timeline').fill('2');
  await expectColour(screenOf(page), [0, 0, 255]);
  await expect(await show(page, 'Output')).toHaveText('[0][1]');
  await page.getByLabel('Timeline').fill(last);
  await expectColour(screenOf(page), [0, 255, 255]);
});

test('a breakpoint stops VCL, which steps as written with its aliases', async ({ page, open }) => {
  await open({ 'main.vcl': counter });
  await goToLine(page, 3);
  await page.keyboard.press('Control+.');
  await expect(page.locator('.current-line')).toContainText('iaddiu');
  const count = panel(page).locator('.values div', { hasText: 'count' }).locator('dd');
  const before = (await frameOf(page)) - 1;
  await expect(count).toHaveText(String(before));
  await button(page, 'Next line').click();
  await expect(count.locator('mark')).toHaveText(String(before + 1));
  await button(page, 'Line back').click();
  await expect(count).toHaveText(String(before));
  await button(page, 'Run on to a breakpoint').click();
  await expect(count).toHaveText(String(before + 1));
});

test("Restart stops at a breakpoint in the C that makes a PS2 sketch's data", async ({
  page,
  open,
}) => {
  await open(dataMaker);
  await page.getByRole('tab', { name: 'main.c' }).click();
  await goToLine(page, 8);
  await page.keyboard.press('Control+.');
  await button(page, 'Restart').click();
  await expect(page.locator('.current-line')).toContainText('gifpacket_addints');
  await expect(page.getByTestId('step')).toContainText('making the data');
  await button(page, 'Run on to a breakpoint').click();
  await expect(
    panel(page)
      .locator('.values div', { hasText: /^i int/ })
      .locator('dd'),
  ).toHaveText('1');
  await button(page, 'Play').click();
  await passFrames(page, 3);
});

test('Cycles has the budget, the gutter and the pairs; Step names a stall', async ({
  page,
  open,
}) => {
  await open({ 'main.vcl': counter }, { frame: 2 });
  await expect(await show(page, 'Cycles')).toContainText(/VU1.*of a frame.*GS.*estimated/);
  await expect(page.locator('.cost').first()).toBeVisible();
  await panel(page)
    .getByRole('button', { name: /iaddiu.*line 3/ })
    .click();
  await expect(activeLine(page)).toContainText('iaddiu');
  await expect(panel(page).locator('.here')).toContainText('iaddiu');

  await show(page, 'Step');
  await page.getByLabel('Scheduled pairs').check();
  await button(page, 'Next instruction').click();
  await expect(panel(page).locator('.wait').first()).toContainText(
    /waits \d cycles? for vi\d+ from main.vcl:\d/,
  );
});

test('Memory finds a name, and runs back to its last write', async ({ page, open }) => {
  await open(
    {
      'main.c': fill(undefined, 'static int unused; if (frames == 3) once = 0xbeef;').replace(
        'int frames',
        'int frames, once',
      ),
    },
    { frame: 30 },
  );
  await (await show(page, 'Memory')).getByLabel('Go to').fill('once');
  await page.keyboard.press('Enter');
  await expect(button(page, '0000beef')).toHaveAttribute('aria-pressed', 'true');
  await expect(panel(page)).toContainText('once at +4');
  await expect(panel(page)).toContainText('last written by main.c:6');
  await button(page, 'Back to the last write').click();
  await expect(page.getByTestId('frame')).toHaveText('4');
  await expect(page.locator('.current-line')).toContainText('0xbeef');
});

test('running back to a write in VCL stops at its line', async ({ page, open }) => {
  await open({ 'main.vcl': counter }, { frame: 5 });
  await (await show(page, 'Memory')).locator('tbody button').first().click();
  await expect(panel(page)).toContainText('quadword 0.x: last written by');
  await button(page, 'Back to the last write').click();
  await expect(panel(page).locator('.values div', { hasText: 'count' }).locator('dd')).toHaveText(
    '5',
  );
  await expect(page.locator('.current-line')).toContainText('isw');
});

test("the RSP's registers have the names that its code uses", async ({ page, open }) => {
  const source = `.rsp
.create "data.bin", 0
lanes: .dh 200, -2, 3, 4, 5, 6, 7, 8
.close
.create "code.bin", 0x1000
    lqv   $v1, lanes(zero)
    vmudh $v2, $v1, $v1[2]
    lh    t0, lanes(zero)
    addiu t1, t0, 1
    break
.close`;
  await open({ 'main.rsp': source }, { frame: 1 });
  await (await show(page, 'Memory')).getByLabel('Shown as').selectOption('16-bit integers');
  await expect(button(page, '200, -2')).toBeVisible();
  await show(page, 'Step');
  for (const line of [6, 7, 8]) {
    await button(page, 'Next instruction').click();
    await expect(page.getByTestId('step')).toContainText(`main.rsp:${line}`);
  }
  const atHand = page.getByRole('region', { name: 'Registers at hand' });
  await expect(atHand.locator('dt')).toHaveText(['t0 r8', '$v1', '$v2', 'acc.m', 'acc.l']);
  await expect(atHand).toBeInViewport();
  await expect(panel(page).locator('.wait').last()).toContainText('for t0');
});

test("C's numbers come before its arrays, which are folded", async ({ page, open }) => {
  await open({ 'main.c': `int table[99];\n${fill()}` }, { frame: 2 });
  await expect((await show(page, 'Step')).locator('dt')).toContainText(['frames', 'table']);
  await expect(panel(page).locator('dd details')).not.toHaveAttribute('open');
});

for (const [example, wanted] of [
  ['ps2-mesh', /Tags that were sent.*texture function.*Context 1's texture/s],
  ['n64-sprite', /Tile 0.*combiner.*Coverage.*Projection/s],
  ['md-chain', /sprite list.*child 1.*Palettes.*Plane A.*VDP registers/s],
]) {
  test(`Chips and Scene show ${example}`, async ({ page, site }) => {
    await page.goto(`${site}#example=${example}`);
    await passFrames(page, 3);
    await button(page, 'Pause').click();
    const tabs = (await show(page, 'Chips')).getByRole('tab');
    await expect(tabs.first()).toBeVisible();
    let seen = '';
    for (const tab of await tabs.all()) {
      await tab.click();
      await expect(tab).toHaveAttribute('aria-selected', 'true');
      seen += await page.locator('#inspector').textContent();
    }
    expect(seen).toMatch(wanted);

    const scene = (await show(page, 'Scene')).getByRole('img');
    await page.waitForTimeout(500);
    const before = await scene.screenshot();
    await scene.press('ArrowLeft');
    await expect.poll(async () => before.equals(await scene.screenshot())).toBe(false);
  });
}
