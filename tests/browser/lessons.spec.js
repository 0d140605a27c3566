import fs from 'node:fs';
import { makeZip } from '../../build/cli/api.js';
import { makeHandIn, readLesson, shareLesson } from '../../build/cli/lessons.js';
import { answer, fill, lesson, microcade, writeFolder } from '../support/sketches.js';
import { button, expect, expectAccessible, replaceText, test } from './support.js';

const status = (page) => page.locator('.lesson').getByRole('status');
const asFile = (name, files) => ({
  name,
  mimeType: 'application/zip',
  buffer: Buffer.from(makeZip(files)),
});

async function choose(page, name, files) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, name).click();
  await (await chooser).setFiles(files);
}

test('a student works through a shared lesson and hands it in', async ({ page, open }) => {
  await open(await shareLesson(readLesson(lesson)));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Add seven');
  await expect(page.getByRole('img', { name: "The lesson's figure" })).toBeVisible();
  await button(page, 'Check').click();
  await expect(status(page)).toHaveText('1 to go');
  await expect(page.getByRole('list', { name: 'Checks' })).toContainText(
    /7 too small.*expected.*actual.*difference/,
  );
  await page.getByRole('tab', { name: 'Memory' }).click();
  await page.getByRole('tab', { name: 'Lesson' }).click();
  await expect(status(page)).toHaveText('1 to go');
  await button(page, 'Hint').click();
  await expect(page.locator('.lesson .callout')).toHaveText(['Use iaddiu.']);
  await expectAccessible(page, 'a lesson');

  await replaceText(page, answer(7));
  await expect(page.getByText('Draft saved')).toBeVisible();
  await button(page, 'Check').click();
  await expect(status(page)).toHaveText('All checks pass');
  await page.reload();
  await expect(page.locator('.cm-content')).toContainText('n, n, 7');
  await expect(page.getByRole('list', { name: 'Checks' })).toContainText(/par 9 · your best \d+/);

  await button(page, 'Hand in').click();
  await page.getByLabel('Your name').fill('Zoë');
  await expect(page.getByLabel('Link', { exact: true })).toBeVisible();
  await expectAccessible(page, 'Hand in');
  const graded = async () =>
    microcade(
      'check',
      writeFolder(lesson),
      await page.getByLabel('Link', { exact: true }).inputValue(),
    ).stdout;
  await expect.poll(graded).toMatch(/Zoë +3\/3/);
});

test('a course opens from Learn, and its solution passes', async ({ page, site }) => {
  await page.goto(site);
  await button(page, 'Learn').click();
  await expect(page.getByRole('dialog').getByRole('link').first()).toBeVisible();
  await expectAccessible(page, 'Learn');
  await page.getByRole('dialog').getByRole('link').first().click();
  await button(page, 'Check').click();
  await expect(status(page)).toContainText('to go');
  while (await button(page, 'Hint').isEnabled()) await button(page, 'Hint').click();
  await button(page, 'Check').click();
  await expect(page.locator('.comparison figcaption').first()).toBeInViewport();
  await button(page, 'Lesson actions').click();
  await page.getByRole('button', { name: 'Show the solution' }).click();
  await button(page, 'Dismiss').click();
  await button(page, 'Check').click();
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await expect(page).toHaveURL(/lesson=vu1\/02/);
  await button(page, 'Learn').click();
  await expect(page.getByRole('dialog').getByRole('img', { name: 'passed' })).toHaveCount(1);
});

test('a lesson keeps its place while another panel is used', async ({ page, site }) => {
  await page.goto(`${site}#lesson=vu1/01-first-packet`);
  const task = page.getByRole('heading', { name: 'Your task' });
  await task.evaluate((heading) => heading.scrollIntoView({ block: 'center' }));
  await button(page, 'Pause').click();
  await page.getByRole('tab', { name: 'Memory' }).click();
  await page.getByRole('tab', { name: 'Lesson' }).click();
  await expect(task).toBeInViewport();
});

test('a teacher turns a sketch into a lesson', async ({ page, open }) => {
  await open({
    'main.c': fill('red, 0, 0', 'int red = 0;\n// SOLUTION\nred = 200 + 55;\n// END SOLUTION'),
  });
  await button(page, 'Learn').click();
  await button(page, 'Make a lesson').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Red');
  await button(page, 'Make the lesson').click();
  const link = await page.getByLabel('Link for students', { exact: true }).inputValue();
  await expectAccessible(page, 'Make a lesson');
  await page.keyboard.press('Escape');
  await page.goto(link);
  await expect(page.locator('.cm-content')).toContainText('// Your code goes here.');
  await expect(page.locator('.cm-content')).not.toContainText('200');
  await button(page, 'Check').click();
  await expect(page.locator('.comparison figcaption')).toHaveText([
    'expected',
    'actual',
    'difference',
  ]);
  await replaceText(page, fill());
  await button(page, 'Check').click();
  await expect(status(page)).toHaveText('All checks pass');
});

for (const [marks, fault] of [
  ['', 'Nothing is marked SOLUTION'],
  ['// SOLUTION\n// END SOLUTION\n// SOLUTION', 'do not come in pairs'],
]) {
  test(`no lesson is made that gives its answer away: ${fault}`, async ({ page, open }) => {
    await open({ 'main.c': fill('255, 0, 0', marks) });
    await button(page, 'Learn').click();
    await button(page, 'Make a lesson').click();
    await button(page, 'Make the lesson').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(fault);
  });
}

test('a teacher grades in the page, as the command line does', async ({ page, site }) => {
  const handIns = {
    'a.zip': makeZip(makeHandIn('<b>Ann</b>', { seven: { 'main.vcl': answer(7) } })),
    'b.zip': makeZip({ 'main.vcl': answer(6) }),
    'c.zip': 'broken',
  };
  await page.goto(site);
  await button(page, 'Learn').click();
  await button(page, 'Grade hand-ins').click();
  await choose(page, 'Your own zip…', asFile('seven.zip', lesson));
  await expect(page.getByLabel('What to grade')).toHaveValue('own');
  await page.getByLabel('Seeds').fill('9');
  await choose(page, 'Choose hand-ins…', asFile('class.zip', handIns));
  await expect(page.getByRole('table', { name: 'Grades' }).getByRole('row')).toContainText([
    'Student',
    '<b>Ann</b>33',
    'b.zip13',
    'cannot be read',
  ]);
  await expectAccessible(page, 'Grades');

  const saving = page.waitForEvent('download');
  await button(page, 'CSV').click();
  const out = `${writeFolder()}/grades.csv`;
  microcade('check', writeFolder(lesson), writeFolder(handIns), '--seed', '9', '--csv', out);
  expect(fs.readFileSync(await (await saving).path(), 'utf8')).toBe(fs.readFileSync(out, 'utf8'));
});
