import { Core } from './core.ts';
import type { ConsoleName } from './types.ts';

type ModuleName = ConsoleName | 'sketch' | 'help' | 'link' | 'wholeLink';

// Written out, so that bundlers find them.
const addresses: Record<ModuleName, URL> = {
  sketch: new URL('../../build/wasm/sketch.wasm', import.meta.url),
  link: new URL('../../build/wasm/link.wasm', import.meta.url),
  wholeLink: new URL('../../build/wasm/whole_link.wasm', import.meta.url),
  help: new URL('../../build/wasm/help.wasm', import.meta.url),
  ps2: new URL('../../build/wasm/ps2.wasm', import.meta.url),
  n64: new URL('../../build/wasm/n64.wasm', import.meta.url),
  md: new URL('../../build/wasm/md.wasm', import.meta.url),
};

const loaded = new Map<ModuleName, Promise<Core>>();

async function download(address: URL): Promise<BufferSource> {
  if (address.protocol === 'file:')
    return process.getBuiltinModule('node:fs').readFileSync(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Could not load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}

async function instantiate(name: ModuleName): Promise<Core> {
  const imports = { env: { emscripten_notify_memory_growth() {} } };
  const { instance } = await WebAssembly.instantiate(await download(addresses[name]), imports);
  return new Core(instance);
}

/** Each module is loaded when it is first needed, and then serves every sketch. */
export function loadCore(name: ModuleName): Promise<Core> {
  let core = loaded.get(name);
  if (!core) {
    core = instantiate(name);
    loaded.set(name, core);
    core.catch(() => loaded.delete(name));
  }
  return core;
}

/** Makes later builds start from fresh modules. Call it after a `WebAssembly.RuntimeError`. */
export function resetCore(): void {
  loaded.clear();
}
