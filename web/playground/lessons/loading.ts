import lessons from 'virtual:courses';
import type { Files } from 'microcade';
import type { Lesson } from 'microcade/lessons';
import { servicesFor } from '../../engine/services.ts';
import { fetchSketch } from '../../engine/sources.ts';
import type { LessonPlace } from '../state/drafts.ts';

export const lessonService = async () => servicesFor('lessons');

export async function builtInFiles(id: string): Promise<Files> {
  const entry = lessons.find((each) => each.id === id);
  if (!entry) throw new Error(`there is no lesson called ${id}`);
  return (await fetchSketch(`lessons/${entry.course}/${id}.zip`)).files;
}

export async function loadLesson({ id, files }: Omit<LessonPlace, 'title'>): Promise<Lesson> {
  return (await lessonService()).readLesson(files ?? (await builtInFiles(id)), id);
}
