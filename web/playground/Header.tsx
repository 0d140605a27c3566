import {
  BookOpen,
  Download,
  FolderOpen,
  GraduationCap,
  LayoutGrid,
  Moon,
  Share2,
  Sun,
} from 'lucide-preact';
import logo from '../site/logo.svg';
import { Button } from './parts/Button.tsx';
import { ConsoleChip } from './parts/ConsoleChip.tsx';
import { Menu, type MenuItem } from './parts/Menu.tsx';
import * as downloads from './state/downloads.ts';
import { unstored } from './state/drafts.ts';
import { theme } from './state/preferences.ts';
import { showDialog } from './state/view.ts';
import { consoleName, opened, player, saveState, title } from './state/workspace.ts';

const CONSOLE_FILES = {
  ps2: '.vsm, .bin and .dat',
  n64: 'Sources and microcode images',
  md: 'A ROM',
};

function toggleTheme(): void {
  theme.value = theme.value === 'dark' ? 'light' : 'dark';
}

function Downloads() {
  const disabled = !player.build.value?.ok;
  const hint = consoleName.value && CONSOLE_FILES[consoleName.value];
  const items: MenuItem[] = [
    {
      label: 'The sketch',
      hint: 'A zip of its files',
      disabled: !opened.value,
      run: downloads.downloadSketch,
    },
    { label: 'Files for a real console', hint, disabled, run: downloads.downloadForConsole },
    {
      label: 'This frame',
      hint: 'PNG',
      disabled: !player.goodBuild.value,
      run: downloads.downloadPicture,
    },
    {
      label: 'An animation',
      hint: 'GIF of the first four seconds',
      disabled,
      run: downloads.downloadAnimation,
    },
  ];
  return <Menu icon={Download} label="Download" items={items} />;
}

function SaveState() {
  if (saveState.value === 'untouched') return null;
  return (
    <span class="save-state" data-state={saveState.value}>
      {unstored.value.size ? 'Not saved' : 'Draft saved'}
    </span>
  );
}

export function Header() {
  const isDark = theme.value === 'dark';
  return (
    <header>
      <a class="brand" href="./" aria-label="Microcade">
        <img src={logo} alt="" width={26} height={26} />
        <span>Microcade</span>
      </a>
      <h1>{opened.value ? title.value : 'Playground'}</h1>
      <ConsoleChip console={consoleName.value} />
      <SaveState />
      <nav aria-label="Main">
        <Button icon={LayoutGrid} label="Examples" onClick={showDialog('examples')} />
        <Button icon={GraduationCap} label="Learn" onClick={showDialog('learn')} />
        <Button icon={FolderOpen} label="Drafts" onClick={showDialog('drafts')} />
        <a
          class="button plain"
          href="docs/getting-started.html"
          target="_blank"
          rel="noopener"
          aria-label="Manual"
        >
          <BookOpen size={16} aria-hidden="true" />
          <span>Manual</span>
        </a>
        <Downloads />
        <Button
          icon={isDark ? Sun : Moon}
          label={isDark ? 'Light theme' : 'Dark theme'}
          look="quiet"
          onClick={toggleTheme}
        />
        <Button
          icon={Share2}
          label="Share"
          look="primary"
          disabled={!opened.value}
          onClick={showDialog('share')}
        />
      </nav>
    </header>
  );
}
