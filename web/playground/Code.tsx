// The left pane: file tabs, the editor, and the list of problems.
import { useComputed, useSignal } from '@preact/signals';
import { Ellipsis, Plus } from 'lucide-preact';
import { isText } from 'microcade';
import { describesSketch } from '../engine/sources.ts';
import { FileName, type NameRequest } from './dialogs/FileName.tsx';
import { Problems } from './Problems.tsx';
import { Button } from './parts/Button.tsx';
import { FileImage } from './parts/FileImage.tsx';
import { lazy } from './parts/lazy.tsx';
import { Menu } from './parts/Menu.tsx';
import { Tabs } from './parts/Tabs.tsx';
import { bringIn, chooseFiles } from './state/incoming.ts';
import * as workspace from './state/workspace.ts';

const { activeFile, files, libraryFiles, opened, player } = workspace;
const CodeEditor = lazy(async () => (await import('./CodeEditor.tsx')).CodeEditor);

function select(name: string): void {
  activeFile.value = name;
}

function byUse(a: string, b: string): number {
  const rank = (name: string) => (describesSketch(name) ? 2 : isText(name) ? 0 : 1);
  // Not localeCompare, whose first call takes long enough to hold up the first picture.
  return rank(a) - rank(b) || (a.toLowerCase() < b.toLowerCase() ? -1 : 1);
}

function FileTabs() {
  // As one string, so that typing, which changes no name, draws nothing here.
  const own = useComputed(() => Object.keys(files.value).sort(byUse).join('\n')).value.split('\n');
  const ours = Object.keys(libraryFiles.value).filter((name) => !own.includes(name));
  const hasError = (name: string) =>
    player.diagnostics.value.some(({ file, severity }) => file === name && severity === 'error');
  const tabs = [...own, ...ours].filter(Boolean).map((name) => ({
    id: name,
    content: [
      ours.includes(name) ? <i key="name">{name}</i> : name,
      hasError(name) && <span key="dot" class="dot error" />,
    ],
  }));
  return (
    <Tabs label="Files" controls="file" tabs={tabs} selected={activeFile.value} onSelect={select} />
  );
}

function FileBar() {
  const request = useSignal<NameRequest | undefined>(undefined);
  const ask = (asked?: NameRequest) => () => {
    request.value = asked;
  };
  const name = activeFile.value;
  const disabled = useComputed(() => !Object.hasOwn(files.value, activeFile.value)).value;
  const rename = (to: string) => workspace.renameFile(name, to);
  const items = [
    {
      label: 'Rename this file…',
      disabled,
      run: ask({ title: 'Rename', verb: 'Rename', name, accept: rename }),
    },
    { label: 'Delete this file', disabled, run: () => workspace.deleteFile(name) },
    {
      label: 'Open files…',
      hint: 'Or drop them anywhere',
      run: async () => bringIn(await chooseFiles()),
    },
    { label: 'Open a folder…', run: async () => bringIn(await chooseFiles({ folder: true })) },
  ];
  const askForNew = ask({ title: 'New file', verb: 'Add', name: '', accept: workspace.newFile });
  return (
    <div class="bar">
      <FileTabs />
      <Button icon={Plus} label="New file" look="quiet" onClick={askForNew} />
      <span class="gap" />
      <Menu icon={Ellipsis} label="File actions" look="quiet" items={items} />
      {request.value && <FileName {...request.value} onClose={ask(undefined)} />}
    </div>
  );
}

function BinaryFile({ name }: { name: string }) {
  const content = files.value[name] ?? libraryFiles.value[name];
  if (content === undefined) return <p class="empty">Add a file with +, or drop one here.</p>;
  return (
    <div class="binary">
      {/\.png$/i.test(name) && <FileImage name={name} content={content} alt={name} />}
      <p class="hint">
        {name} · {content.length.toLocaleString('en')} bytes
      </p>
    </div>
  );
}

export function Code() {
  const name = activeFile.value;
  const isEditable = name !== '' && isText(name);
  const isOurs = useComputed(() => !Object.hasOwn(files.value, activeFile.value)).value;
  return (
    <section class="code" aria-label="Code">
      <FileBar />
      <div id="file" class="file" role="tabpanel" aria-label={name || 'No file'}>
        {isOurs && isEditable && (
          <p class="strip">One of Microcade's own files. Editing it copies it into your sketch.</p>
        )}
        {workspace.hasStarted.value && <CodeEditor key={opened.value} hidden={!isEditable} />}
        {!isEditable && opened.value > 0 && <BinaryFile name={name} />}
      </div>
      <Problems />
    </section>
  );
}
