// Everything that touches a sketch's contents runs here, off the page's thread.
import { expose, proxy } from 'comlink';
import { consoleOf, fileNameFault, makeLink, readLink, sdkFiles } from 'microcade';
import { Session } from './session.ts';

const services = {
  openSession: (isDebuggable: boolean) => proxy(new Session(isDebuggable)),
  consoleOf,
  fileNameFault,
  makeLink,
  readLink,
  sdkFiles,
  // Few visits need these, so their libraries load when first used.
  zips: async () => proxy({ ...(await import('./zips.ts')) }),
  reference: async () => proxy({ ...(await import('./reference.ts')) }),
  lessons: async () => proxy({ ...(await import('./lessons.ts')) }),
  openGrader: async () => proxy(new (await import('./lessons.ts')).Grader()),
  downloads: async () => proxy({ ...(await import('./downloads.ts')) }),
};

export type Services = typeof services;

expose(services);
postMessage('ready');
