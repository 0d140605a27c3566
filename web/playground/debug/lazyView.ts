import { lazy } from '../parts/lazy.tsx';

export function lazyView(name: keyof typeof import('./panels.ts')) {
  return lazy(async () => (await import('./panels.ts'))[name]);
}
