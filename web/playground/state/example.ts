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
