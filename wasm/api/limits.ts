import { SketchError } from './errors.ts';

// The same as the core's. Readers test them first, so that nothing larger is ever unpacked.
const FILE_LIMIT = 2000;
const BYTE_LIMIT = 32 << 20;

export function checkSketchSize(fileCount: number, byteCount: number): void {
  if (fileCount > FILE_LIMIT) throw new SketchError('the sketch passes the limit of 2,000 files');
  if (byteCount > BYTE_LIMIT) throw new SketchError('the sketch passes the limit of 32 MiB');
}
