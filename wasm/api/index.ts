// Microcade's API, the same in browsers and in Node. docs/api.md shows it in use.
export type * from './answers.ts';
export { toBytes } from './core.ts';
export type { Debugger, Move, ScrubUnit, Watchpoint } from './debugger.ts';
export { formatDiagnostic, messageOf, SketchError } from './errors.ts';
export { filesIn, findFile, fromTopFolder, isClutter } from './folder.ts';
export { GifRecorder, withSquarePixels } from './gif.ts';
export { type HelpEntry, languageHelp } from './help.ts';
export { checkSketchSize } from './limits.ts';
export { isLink, type LinkView, makeLink, readLink } from './link.ts';
export type { Machine, Snapshot } from './machine.ts';
export { resetCore } from './modules.ts';
export { decodePng, encodePng } from './png.ts';
export { type BuildOptions, build, type Program, type StartOptions, sdkFiles } from './program.ts';
export { readSettings } from './settings.ts';
export { consoleOf, fileNameFault } from './sketch.ts';
export { decodeText, isText } from './text.ts';
export type * from './types.ts';
export { type Entry, makeZip, readZip } from './zip.ts';
