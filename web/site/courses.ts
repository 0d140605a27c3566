// A Vite plugin that puts each lesson into the site as a zip, and lists them in `virtual:courses`.
import fs from 'node:fs';
import path from 'node:path';
import type * as Api from 'microcade';
import type { Plugin } from 'vite';
import schema from '../../wasm/api/lessons/lesson.schema.json' with { type: 'json' };
import type { LessonEntry } from '../playground/state/catalogue.ts';
import { readFolder, virtualModule } from './parts.ts';

export function courses(api: typeof Api, folder: string): Plugin {
  return virtualModule('courses', async (emit) => {
    const entries: LessonEntry[] = [];
    const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
    for (const name of names.filter((each) => each.endsWith('lesson.json')).sort()) {
      const [course = '', id = ''] = name.split(path.sep);
      const files = readFolder(path.join(folder, course, id));
      emit(`lessons/${course}/${id}.zip`, api.makeZip(files));
      entries.push({
        course,
        id,
        title: JSON.parse(api.decodeText(files['lesson.json'] ?? '')).title,
      });
    }
    emit('lesson.schema.json', JSON.stringify(schema, null, 2));
    return entries;
  });
}
