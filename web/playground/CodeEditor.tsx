import { effect } from '@preact/signals';
import { isText } from 'microcade';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Editor } from '../editor/editor.ts';
import { debuggerGutters } from './debug/gutters.ts';
import {
  activeFile,
  consoleName,
  editFile,
  files,
  libraryFiles,
  player,
  reveal,
  revealed,
} from './state/workspace.ts';

function mount(parent: HTMLElement): () => void {
  const editor = new Editor({
    parent,
    onChange: editFile,
    goTo: reveal,
    extend: (file, language) => (/text|json/.test(language) ? [] : debuggerGutters(file)),
    sketch: () => ({ files: files.peek(), console: consoleName.peek() }),
  });
  const stops = [
    effect(() => {
      const name = activeFile.value;
      const content = files.value[name] ?? libraryFiles.value[name];
      if (content !== undefined && isText(name)) editor.show(name, content, consoleName.value);
    }),
    effect(() => editor.mark(player.diagnostics.value)),
    effect(() => {
      const request = revealed.value;
      // After the file has been shown.
      if (request) queueMicrotask(() => editor.reveal(request.position, request));
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    editor.view.destroy();
  };
}

export function CodeEditor({ hidden }: { hidden: boolean }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (parent.current ? mount(parent.current) : undefined), []);
  return <div ref={parent} class="editor" hidden={hidden} />;
}
