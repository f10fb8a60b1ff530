import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import open from 'open';
import sirv from 'sirv';
import { listNativeProviders } from '#platform/onnx';
import { RooftraceError } from '../../i18n/error.ts';
import { INFERENCE_PATH } from '../../network/runtime/loopback-protocol.ts';
import { writeStderr, writeStdout } from '../terminal.ts';
import { createInferenceEndpoint } from './inference-endpoint.ts';

/** A browser stores surveys per origin, so the port must not change between runs. */
const DEFAULT_PORT = 4826;
const HOST = '127.0.0.1';

export async function serveApp({ port = DEFAULT_PORT, open: shouldOpen }: { port?: number; open: boolean }) {
  // The path is relative to the built file in dist/cli.
  const serveFile = sirv(fileURLToPath(new URL('../app', import.meta.url)), { dev: true, etag: true });
  const serveInference = (await listNativeProviders()).includes('cpu') ? createInferenceEndpoint() : serveFile;
  const server = createServer((request, response) =>
    (request.url?.startsWith(INFERENCE_PATH) ? serveInference : serveFile)(request, response),
  ).listen(port, HOST);
  await once(server, 'listening').catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'EADDRINUSE') throw cause;
    throw new RooftraceError('serve.portInUse', { port, url: `http://${HOST}:${port}/` }, { cause });
  });
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  writeStdout(`Rooftrace is at ${url}`);
  if (shouldOpen) await open(url).catch(() => writeStderr('Open that URL in a browser.'));
}
