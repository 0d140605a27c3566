import { LayoutGrid, X } from 'lucide-preact';
import { Code } from './Code.tsx';
import { Examples } from './dialogs/Examples.tsx';
import { Header } from './Header.tsx';
import { isRoomyPanel, Panels } from './panels/Panels.tsx';
import { Button } from './parts/Button.tsx';
import { Dialog } from './parts/Dialog.tsx';
import { lazy } from './parts/lazy.tsx';
import { Splitter } from './parts/Splitter.tsx';
import { Screen } from './Screen.tsx';
import { attempt, dismiss, notices } from './state/notices.ts';
import { editorShare, screenShare, smallScreenShare } from './state/preferences.ts';
import { openingFault } from './state/routes.ts';
import { dialog, showDialog } from './state/view.ts';
import { Transport } from './Transport.tsx';

const dialogs = {
  examples: { title: 'Examples', wide: true, Body: Examples },
  drafts: {
    title: 'Drafts',
    wide: false,
    Body: lazy(async () => (await import('./dialogs/Drafts.tsx')).Drafts),
  },
  learn: {
    title: 'Learn',
    wide: true,
    Body: lazy(async () => (await import('./lessons/Learn.tsx')).Learn),
  },
  handIn: {
    title: 'Hand in',
    wide: false,
    Body: lazy(async () => (await import('./lessons/HandIn.tsx')).HandIn),
  },
  makeLesson: {
    title: 'Make a lesson',
    wide: true,
    Body: lazy(async () => (await import('./lessons/MakeLesson.tsx')).MakeLesson),
  },
  grade: {
    title: 'Grade hand-ins',
    wide: true,
    Body: lazy(async () => (await import('./lessons/Grade.tsx')).Grade),
  },
  share: {
    title: 'Share',
    wide: true,
    Body: lazy(async () => (await import('./dialogs/Share.tsx')).Share),
  },
};

function OpenDialog() {
  if (!dialog.value) return null;
  const { Body, ...frame } = dialogs[dialog.value];
  return (
    <Dialog key={dialog.value} {...frame} onClose={showDialog(undefined)}>
      <Body />
    </Dialog>
  );
}

function Notices() {
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map(({ topic, kind, text, action }) => (
        <div key={topic} class={`notice ${kind}`} role={kind === 'error' ? 'alert' : undefined}>
          <p>{text}</p>
          {action && (
            <Button label={action.label} look="outline" onClick={() => attempt(action.run)} />
          )}
          <Button icon={X} label="Dismiss" look="quiet" onClick={() => dismiss(topic)} />
        </div>
      ))}
    </aside>
  );
}

function NothingOpen() {
  return (
    <main class="nothing-open">
      <h2>Nothing was opened</h2>
      <p role="alert">{openingFault}</p>
      <Button
        icon={LayoutGrid}
        label="Browse the examples"
        look="primary"
        onClick={showDialog('examples')}
      />
    </main>
  );
}

function Workbench() {
  const share = isRoomyPanel.value ? smallScreenShare : screenShare;
  return (
    <main
      class="workbench"
      style={{
        '--editor-share': `${editorShare.value}%`,
        '--screen-share': `${share.value}%`,
      }}
    >
      <Code />
      <Splitter label="Width of the code" orientation="vertical" share={editorShare} />
      <section class="result" aria-label="Result">
        <div class="console">
          <Screen />
          <Transport />
        </div>
        <Splitter label="Height of the picture" orientation="horizontal" share={share} />
        <Panels />
      </section>
    </main>
  );
}

export function App() {
  return (
    <>
      <Header />
      {openingFault.value ? <NothingOpen /> : <Workbench />}
      <Notices />
      <OpenDialog />
    </>
  );
}
