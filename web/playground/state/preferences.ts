import { effect, type Signal, signal } from '@preact/signals';

/** A setting that outlasts the visit where storage allows, and works for the visit where not. */
export function preference<T>(name: string, initial: T): Signal<T> {
  const key = `microcade.${name}`;
  const value = signal(initial);
  try {
    value.value = JSON.parse(localStorage.getItem(key) ?? 'null') ?? initial;
  } catch {}
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      if (value.value === initial) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {}
  });
  return value;
}

const systemTheme = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';

export const theme = preference<'light' | 'dark'>('theme', systemTheme);
export const crt = preference('crt', false);
export const editorShare = preference('editorShare', 52);
export const screenShare = preference('screenShare', 60);
/** The debugger's panels and lessons need more room. */
export const smallScreenShare = preference('smallScreenShare', 48);
