// Editor help for what Microcade brings: instructions from the core's tables, and our own files.
import { type ConsoleName, decodeText, languageHelp, sdkFiles } from 'microcade';
import { type Definition, definitionsIn } from '../editor/definitions.ts';
import { type LanguageName, languageOf } from '../editor/fileKinds.ts';

export async function builtInNames(
  console: ConsoleName,
  language: LanguageName,
): Promise<Definition[]> {
  const [entries, files] = await Promise.all([languageHelp(language), sdkFiles(console)]);
  const fromFiles = Object.entries(files)
    // A library's own source is not for sketches to call.
    .filter(([name]) => languageOf(name, console) === language && !name.endsWith('.c'))
    .flatMap(([name, bytes]) => definitionsIn(name, decodeText(bytes), language));
  return [...entries.map((entry) => ({ ...entry, kind: 'keyword' as const })), ...fromFiles];
}
