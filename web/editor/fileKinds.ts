import type { ConsoleName } from 'microcade';

export type LanguageName = 'c' | 'vu' | 'rsp' | 'm68k' | 'json' | 'text';

const assemblyOf: Record<ConsoleName, LanguageName> = { ps2: 'vu', n64: 'rsp', md: 'm68k' };

export function languageOf(file: string, console: ConsoleName = 'ps2'): LanguageName {
  const extension = file.toLowerCase().split('.').at(-1) ?? '';
  if (/^(c|h)$/.test(extension)) return 'c';
  if (/^(vcl|vclpp|vsm)$/.test(extension)) return 'vu';
  if (/^(rsp|asm|s|i|inc)$/.test(extension)) return assemblyOf[console];
  return extension === 'json' ? 'json' : 'text';
}
