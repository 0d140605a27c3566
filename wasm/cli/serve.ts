import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_PORT, wholeNumber } from './options.ts';
import { UsageError } from './terminal.ts';

async function serve({ port }: { port?: number }): Promise<void> {
  const [{ createServer }, { default: sirv }] = await Promise.all([
    import('node:http'),
    import('sirv'),
  ]);
  const site = sirv(path.join(import.meta.dirname, '..', 'site'), {
    dev: true,
    etag: true,
    // As static hosts do, so that a page at another origin can load the embed.
    setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*'),
  });
  const server = createServer(site);
  const listen = (at: number) => once(server.listen(at, '127.0.0.1'), 'listening');
  await listen(port ?? DEFAULT_PORT).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    if (port !== undefined) throw new UsageError(`port ${port} is in use; try another`);
    return listen(0);
  });
  console.log(`Microcade is at http://localhost:${(server.address() as AddressInfo).port}/`);
}

export function addServeCommand(cli: Command): void {
  cli
    .command('serve')
    .description('serve the playground on loopback')
    .option('--port <n>', `${DEFAULT_PORT} by default; 0 takes any free one`, wholeNumber(0, 65535))
    .action(serve);
}
