import { SketchError } from './errors.ts';
import { parseJsonObject } from './json.ts';
import type { Files } from './types.ts';

export interface Setting {
  value: string;
  line: number;
}

const SETTING_LIMIT = 100;

/** The settings of the sketch's sketch.json, if it has one, each as text. */
export function readSettings(files: Files): Map<string, Setting> {
  const found = Object.entries(files).find(([name]) => name.toLowerCase() === 'sketch.json');
  const settings = new Map<string, Setting>();
  if (!found) return settings;
  const { root, positionOf } = parseJsonObject(...found);
  for (const { children: [key, value] = [], offset } of root.children ?? []) {
    if (value?.type === 'object' || value?.type === 'array') continue;
    if (settings.size === SETTING_LIMIT) {
      throw new SketchError(`the limit is ${SETTING_LIMIT} settings`, positionOf(offset));
    }
    settings.set(key?.value, { value: String(value?.value), line: positionOf(offset).line });
  }
  return settings;
}
