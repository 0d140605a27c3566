// Every name that a file can use: the sketch's, our headers' and the instruction set's.
import { type ConsoleName, decodeText, type Files } from 'microcade';
import { servicesFor } from '../engine/services.ts';
import { type Definition, definitionsIn } from './definitions.ts';
import { type LanguageName, languageOf } from './fileKinds.ts';

const builtIn = new Map<string, Promise<Definition[]>>();
const scanned = new Map<string, { content: string | Uint8Array; definitions: Definition[] }>();

function builtInDefinitions(console: ConsoleName, language: LanguageName): Promise<Definition[]> {
  const key = `${console} ${language}`;
  const known =
    builtIn.get(key) ??
    servicesFor('reference').then((reference) => reference.builtInNames(console, language));
  builtIn.set(key, known);
  return known.catch(() => {
    builtIn.delete(key);
    return [];
  });
}

function ownDefinitions(name: string, content: string | Uint8Array, language: LanguageName) {
  const known = scanned.get(name);
  if (known?.content === content) return known.definitions;
  const definitions = definitionsIn(name, decodeText(content), language);
  scanned.set(name, { content, definitions });
  return definitions;
}

/** The sketch's own come first, since they replace ours. */
export async function glossary(files: Files, language: LanguageName, console?: ConsoleName) {
  const own = Object.entries(files)
    .filter(([name]) => languageOf(name, console) === language)
    .flatMap(([name, content]) => ownDefinitions(name, content, language));
  return [...own, ...(console ? await builtInDefinitions(console, language) : [])];
}
