// What the site lists of its examples and lessons.
import type { ConsoleName } from 'microcade';

export interface Example {
  name: string;
  title: string;
  description: string;
  console: ConsoleName;
}

export const consoleTitles: Record<ConsoleName, string> = {
  ps2: 'PS2',
  n64: 'N64',
  md: 'Mega Drive',
};

export interface LessonEntry {
  course: string;
  id: string;
  title: string;
}

export const courseTitles: Record<string, string> = {
  vu1: 'PS2: VU1 and the GS',
  n64: 'N64: display lists',
  rsp: 'N64: RSP microcode',
  md: 'Mega Drive: sprites and objects',
};
