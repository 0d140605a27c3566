// Everything that touches a sketch's contents runs here, off the page's thread.
import { expose, proxy } from 'comlink';
import { consoleOf, fileNameFault, makeLink, readLink, sdkFiles } from 'microcade';
import { Session } from './session.ts';

const services = {
  openSession: (keepsOrigins: boolean) => proxy(new Session(keepsOrigins)),
  consoleOf,
  fileNameFault,
  makeLink,
  readLink,
  sdkFiles,
  // Few visits need these, so their libraries load when first used.
  zips: async () => proxy({ ...(await import('./zips.ts')) }),
  reference: async () => proxy({ ...(await import('./reference.ts')) }),
  downloads: async () => proxy({ ...(await import('./downloads.ts')) }),
};

export type Services = typeof services;

expose(services);
postMessage('ready');
