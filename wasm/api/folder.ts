// A folder as people keep it holds more than the sketch.

const CLUTTER_FOLDER = /^(\..*|__MACOSX|node_modules)$/;
const CLUTTER_FILE = /^(Thumbs\.db|desktop\.ini|Icon\r|#.*#|.*(~|\.(bak|orig|swp|tmp)))$/i;

/** Whether a path is a hidden file, an editor's backup or the like, or lies in such a folder. */
export function isClutter(path: string): boolean {
  // ".." is no hidden folder: it must reach the test of names, and be refused there.
  const parts = path.split('/').filter((part) => part !== '..');
  return parts.some((part) => CLUTTER_FOLDER.test(part)) || CLUTTER_FILE.test(parts.at(-1) ?? '');
}

/** The files without the folders that hold them all, and with one spelling of each accent. */
export function fromTopFolder<T>(files: Record<string, T>): Record<string, T> {
  const entries = Object.entries(files);
  const top = /^(?!\.\.\/)[^/:]+\//.exec(entries[0]?.[0] ?? '')?.[0] ?? '';
  const cut = top && entries.every(([name]) => name.startsWith(top)) ? top.length : 0;
  const inner = Object.fromEntries(
    entries.map(([name, file]) => [name.slice(cut).normalize(), file]),
  );
  return cut ? fromTopFolder(inner) : inner;
}

/** The content of a file, whatever the case of its name. */
export function findFile<T>(files: Readonly<Record<string, T>>, path: string): T | undefined {
  return Object.entries(files).find(([name]) => name.toLowerCase() === path.toLowerCase())?.[1];
}

/** The files below a folder, or nothing if there are none. */
export function filesIn<T>(
  files: Readonly<Record<string, T>>,
  folder: string,
): Record<string, T> | undefined {
  const prefix = `${folder.toLowerCase()}/`;
  const inside = Object.entries(files).filter(([name]) => name.toLowerCase().startsWith(prefix));
  if (!inside.length) return undefined;
  return Object.fromEntries(inside.map(([name, file]) => [name.slice(prefix.length), file]));
}
