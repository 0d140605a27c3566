// The page's one worker, which all of its players share.
import { type Remote, wrap } from 'comlink';
import type { Services } from './worker.ts';
import workerPath from './worker.ts?worker&url';

interface Connection {
  worker: Worker;
  services: Promise<Remote<Services>>;
  /** Comlink closes a proxy's port once the proxy is collected, even in the middle of a call. */
  parts: Map<PartName, Promise<unknown>>;
}

type PartName = 'zips' | 'reference' | 'downloads' | 'lessons';
type Part<Name extends PartName> = Remote<Awaited<ReturnType<Services[Name]>>>;

let connection: Connection | undefined;
let isEmbedded = false;

/** An embed's script may come from another origin, where a worker can only start from a blob. */
export function startWorkerFromBlob(): void {
  isEmbedded = true;
}

function startWorker(): Worker {
  const address = new URL(workerPath, import.meta.url).href;
  if (!isEmbedded) return new Worker(address, { type: 'module' });
  // A dynamic import answers to script-src, where a static one would need worker-src.
  const source = `import(${JSON.stringify(address)}).catch(reportError)`;
  const blob = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(blob, { type: 'module' });
  worker.addEventListener('message', () => URL.revokeObjectURL(blob), { once: true });
  return worker;
}

/** A new worker. */
export function connect(): Connection {
  const worker = startWorker();
  const services = new Promise<Remote<Services>>((resolve, reject) => {
    worker.addEventListener('message', () => resolve(wrap<Services>(worker)), { once: true });
    worker.addEventListener('error', () =>
      reject(new Error("Microcade's core could not be loaded")),
    );
  });
  return { worker, services, parts: new Map() };
}

export function services(): Promise<Remote<Services>> {
  if (!connection) {
    connection = connect();
    connection.services.catch(stopWorker);
  }
  return connection.services;
}

/** A part of the worker that loads when it is first used. */
export async function servicesFor<Name extends PartName>(name: Name): Promise<Part<Name>> {
  const worker = await services();
  const part = connection?.parts.get(name) ?? worker[name]();
  connection?.parts.set(name, part);
  // It may load next time.
  part.catch(() => connection?.parts.delete(name));
  return part as Promise<Part<Name>>;
}

export function stopWorker(): void {
  connection?.worker.terminate();
  connection = undefined;
}
