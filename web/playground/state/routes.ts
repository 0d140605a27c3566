// The address's fragment says what is open: #example=NAME, #lesson=COURSE/NAME, #draft=ID, or a link's sketch.
import { signal } from '@preact/signals';
import { type Files, findFile, isLink, type LinkView, messageOf } from 'microcade';
import { fetchSketch } from '../../engine/sources.ts';
import { type Draft, draftAddress, findDraft, sizeOf, uniqueId } from './drafts.ts';
import { dismiss, sentence, tell } from './notices.ts';
import {
  allSaved,
  changeFiles,
  opened,
  files as openFiles,
  openSketch,
  saveState,
} from './workspace.ts';

const FIRST_EXAMPLE = 'ps2-logo';

/** Why the address could not be opened, when no other sketch is open either. */
export const openingFault = signal('');

/** A short name for a long link. Should two share one, their drafts share a history. */
function linkId(link: string): string {
  return `link-${link.replace(/\W/g, '').slice(-16)}`;
}

type Opener = () => Promise<void>;

/** Opens an example or a link as its author left it, and offers the draft made from it, if any. */
function openOriginal(id: string, files: Files, view?: LinkView): Promise<void> {
  const opening = openSketch(files, { id }, view);
  const count = opened.value;
  opening
    .then(() => findDraft(id))
    .then((draft) => {
      if (!draft || opened.value !== count || saveState.value !== 'untouched') return;
      const action = { label: 'Open your draft', run: () => location.assign(draftAddress(id)) };
      tell({ topic: 'opening', kind: 'info', text: 'You have edited this sketch before.', action });
    });
  return opening;
}

function openDraft({ id, files, revision, lesson }: Draft): Promise<void> {
  return openSketch(files, { id, revision, lesson });
}

/** A lesson opens where the student left it. Without `files` it is one of ours. */
async function loadLessonWork(name: string, files?: Files): Promise<Opener> {
  const { loadLesson } = await import('../lessons/loading.ts');
  const { id, title, starter } = await loadLesson({ id: name, files });
  // Two teachers may choose one id, but hardly for starters of one size.
  const place = {
    id: `lesson-${id}${files ? `-${sizeOf(starter)}` : ''}`,
    lesson: { id, title, files },
  };
  const draft = await findDraft(place.id);
  return () => (draft ? openDraft({ ...draft, ...place }) : openSketch(starter, place));
}

function checkIsNoHandIn(files: Files): void {
  if (findFile(files, 'handin.json') === undefined) return;
  throw new Error('this is a hand-in. To grade it, choose Learn and then Grade hand-ins');
}

/** Loads what the address names. The result opens it, if it is still wanted by then. */
async function load(address: string): Promise<Opener> {
  if (isLink(address)) {
    const { files, ...view } = await fetchSketch(address);
    checkIsNoHandIn(files);
    if (findFile(files, 'lesson.json')) return loadLessonWork('lesson', files);
    return () => openOriginal(linkId(address), files, view);
  }
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const id = fields.get('draft');
  if (id) {
    const draft = await findDraft(id);
    if (draft) return () => openDraft(draft);
    throw new Error('this draft is not in this browser. To send a sketch to someone, use Share');
  }
  const lesson = fields.get('lesson')?.split('/').at(-1);
  if (lesson) return loadLessonWork(lesson);
  const name = fields.get('example') ?? (fields.size ? undefined : FIRST_EXAMPLE);
  if (!name)
    throw new Error('this link is cut short or damaged; ask for it again, and copy all of it');
  const { files } = await fetchSketch(`examples/${encodeURIComponent(name)}.zip`);
  return () => openOriginal(`example-${name}`, files);
}

let latestRequest = 0;

async function follow(): Promise<void> {
  const [request, address] = [++latestRequest, location.href];
  try {
    await allSaved();
    const open = await load(address);
    if (request !== latestRequest) return;
    // The save of a last edit may have put its own address there meanwhile.
    if (location.href !== address) history.replaceState(null, '', address);
    openingFault.value = '';
    dismiss('opening');
    dismiss('action');
    await open();
  } catch (error) {
    if (request !== latestRequest) return;
    const text = sentence(messageOf(error));
    if (opened.value) tell({ topic: 'opening', kind: 'error', text });
    else openingFault.value = text;
  }
}

/** Opens files from outside as a new draft. */
export async function openAsDraft(files: Files): Promise<void> {
  checkIsNoHandIn(files);
  latestRequest++;
  await allSaved();
  const openLesson = findFile(files, 'lesson.json') && (await loadLessonWork('lesson', files));
  history.pushState(null, '', location.href);
  openingFault.value = '';
  dismiss('opening');
  if (openLesson) await openLesson();
  else openSketch(files, { id: `new-${uniqueId()}` });
  await changeFiles(openFiles.value);
}

export function followAddress(): void {
  addEventListener('hashchange', follow);
  follow();
}
