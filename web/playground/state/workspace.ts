// The sketch that is open: its files, its draft, and the player that runs it.
import { batch, computed, effect, signal } from '@preact/signals';
import {
  type ConsoleName,
  checkSketchSize,
  type FileBytes,
  type Files,
  isText,
  type LinkView,
  type Position,
  readSettings,
} from 'microcade';
import { Player } from '../../engine/player.ts';
import { services } from '../../engine/services.ts';
import { mainFileOf } from '../../engine/sources.ts';
import { draftAddress, type LessonPlace, saveDraft, sizeOf, unstored } from './drafts.ts';
import { dismiss, tell } from './notices.ts';

/** Where edits are saved. `revision` is missing until the draft holds this very text. */
interface DraftPlace {
  id: string;
  revision?: string;
  lesson?: LessonPlace;
}

const START_PATIENCE_MILLISECONDS = 1500;

export const player = new Player({ debuggable: true });
export const files = signal<Files>({});
export const activeFile = signal('');
/** Our own files that have been opened beside the sketch's. Editing one copies it in. */
export const libraryFiles = signal<FileBytes>({});
/** Each request to go to a line is a new object. */
export const revealed = signal<{ position: Position; focus: boolean } | undefined>(undefined);
/** Counts the sketches that have been opened. */
export const opened = signal(0);
export const openedView = signal<LinkView>({});
export const openedLesson = signal<LessonPlace | undefined>(undefined);
export const saveState = signal<'untouched' | 'saving' | 'saved'>('untouched');

export const consoleName = signal<ConsoleName | undefined>(undefined);
effect(() => {
  consoleName.value = player.build.value?.console ?? consoleName.peek();
});

/** The editor and the gallery wait for the first picture, which they would hold up on a slow machine. */
export const hasStarted = signal(false);
effect(() => {
  if (hasStarted.value) return;
  if (player.changes.value || player.build.value?.ok === false) hasStarted.value = true;
});
setTimeout(() => (hasStarted.value = true), START_PATIENCE_MILLISECONDS);

export const title = computed(() => {
  if (openedLesson.value) return openedLesson.value.title;
  try {
    return readSettings(files.value).get('title')?.value.slice(0, 100) || 'Untitled sketch';
  } catch {
    return 'Untitled sketch';
  }
});

let draft: DraftPlace = { id: '' };
let saving = Promise.resolve();

/** Resolves once every edit so far is in its draft. */
export function allSaved(): Promise<void> {
  return saving;
}

function save(isMilestone: boolean): Promise<void> {
  const [place, content] = [
    draft,
    { title: title.value, console: consoleName.value, files: files.value, lesson: draft.lesson },
  ];
  saveState.value = 'saving';
  saving = saving.then(async () => {
    const isOutdated = place === draft && content.files !== files.value;
    if (isOutdated && !isMilestone) return;
    const saved = await saveDraft({
      ...content,
      id: place.id,
      parent: place.revision,
      isMilestone,
    });
    if (saved.id !== place.id && place.revision) {
      const text = 'Another tab has changed this draft, so this tab now saves to a copy.';
      tell({ topic: 'opening', kind: 'info', text });
    }
    Object.assign(place, { id: saved.id, revision: saved.revision });
    if (place !== draft) return;
    const address = draftAddress(saved.id);
    if (location.hash !== address) history.replaceState(null, '', address);
    if (content.files === files.value) saveState.value = 'saved';
  });
  return saving;
}

/** Saves, and then runs. A milestone is a change that the editor's undo cannot take back. */
export async function changeFiles(changed: Files, { isMilestone = false } = {}): Promise<void> {
  if (!draft.revision) dismiss('opening');
  files.value = changed;
  await save(isMilestone);
  if (files.value === changed) await player.load(changed);
}

export function editFile(name: string, text: string): void {
  changeFiles({ ...files.value, [name]: text });
}

export async function openSketch(sketch: Files, place: DraftPlace, view: LinkView = {}) {
  draft = place;
  batch(() => {
    player.clear();
    player.playing.value = view.frame === undefined;
    files.value = sketch;
    libraryFiles.value = {};
    activeFile.value = mainFileOf(sketch);
    consoleName.value = revealed.value = undefined;
    saveState.value = place.revision ? 'saved' : 'untouched';
    openedView.value = view;
    openedLesson.value = place.lesson;
    opened.value++;
  });
  await player.load(sketch, view.frame ?? 1);
}

async function checkName(name: string, others: Files): Promise<void> {
  const fault = await (await services()).fileNameFault(others, name);
  if (fault) throw new Error(fault);
}

function without(name: string): Files {
  return Object.fromEntries(Object.entries(files.value).filter(([other]) => other !== name));
}

/** Adds files, in place of any of the same names. */
export async function addFiles(added: Files): Promise<void> {
  for (const name of Object.keys(added)) await checkName(name, without(name));
  const all = { ...files.value, ...added };
  checkSketchSize(Object.keys(all).length, sizeOf(all));
  const change = changeFiles(all, { isMilestone: true });
  activeFile.value = Object.keys(added).find(isText) ?? Object.keys(added)[0] ?? activeFile.value;
  await change;
}

export async function newFile(name: string): Promise<void> {
  await checkName(name, files.value);
  await addFiles({ [name]: '' });
}

export async function renameFile(from: string, to: string): Promise<void> {
  await checkName(to, without(from));
  const entries = Object.entries(files.value).map(([name, file]) => [
    name === from ? to : name,
    file,
  ]);
  batch(() => {
    changeFiles(Object.fromEntries(entries), { isMilestone: true });
    activeFile.value = to;
  });
}

export function deleteFile(name: string): void {
  const content = files.value[name] ?? '';
  batch(() => {
    changeFiles(without(name), { isMilestone: true });
    activeFile.value = mainFileOf(files.value);
  });
  const run = () => addFiles({ [name]: content });
  tell({ topic: 'action', kind: 'info', text: `Deleted ${name}.`, action: { label: 'Undo', run } });
}

/** Goes to a line of the sketch, or of one of our own files. */
export async function reveal(position: Position, { focus = true } = {}): Promise<void> {
  const { file } = position;
  if (!Object.hasOwn(files.value, file) && !Object.hasOwn(libraryFiles.value, file)) {
    const ours = consoleName.value && (await (await services()).sdkFiles(consoleName.value))[file];
    if (!ours) return;
    libraryFiles.value = { ...libraryFiles.value, [file]: ours };
  }
  batch(() => {
    activeFile.value = file;
    revealed.value = { position, focus };
  });
}

const hasUnstored = computed(() => unstored.value.size > 0);
effect(() => {
  if (!hasUnstored.value) return dismiss('storage');
  const text =
    "This browser's storage is blocked or full, so your drafts last only while this tab is open. Download or share a sketch to keep it.";
  tell({ topic: 'storage', kind: 'error', text });
});

addEventListener('beforeunload', (event) => {
  if (hasUnstored.value || saveState.value === 'saving') event.preventDefault();
});
