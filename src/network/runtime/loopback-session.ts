import type { Session } from '../host-tensor.ts';
import { decodeTensors, encodeTensors, hashGraph, INFERENCE_PATH, MARKER_HEADER } from './loopback-protocol.ts';

const PROBE_TIMEOUT_MILLISECONDS = 5000;
const headers = { [MARKER_HEADER]: '1' };

/** The inference endpoint of the server that served this page. A page on any other host than loopback never asks. */
export async function findLoopbackUrl(): Promise<string | undefined> {
  if (!['127.0.0.1', 'localhost'].includes(globalThis.location?.hostname)) return undefined;
  const url = new URL(INFERENCE_PATH, location.origin).href;
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MILLISECONDS);
  const response = await fetch(url, { headers, signal, redirect: 'error' }).catch(() => undefined);
  return response?.ok && response.headers.has(MARKER_HEADER) ? url : undefined;
}

/** Uploads `graph` only when the server does not hold it: on first use, or after the server has evicted it. */
export async function createLoopbackSession(graph: Uint8Array<ArrayBuffer>, baseUrl: string): Promise<Session> {
  const hash = await hashGraph(graph);
  const send = (method: string, body: Uint8Array<ArrayBuffer>) =>
    fetch(baseUrl + hash, { method, headers, body: new Blob([body]), redirect: 'error' });
  return {
    async run(inputs) {
      const body = encodeTensors(inputs);
      let response = await send('POST', body);
      if (response.status === 404) {
        // The lock lets one request of all workers upload, and the others find the graph stored.
        await navigator.locks.request(hash, async () => {
          if (!(await fetch(baseUrl + hash, { headers })).ok) await send('PUT', graph);
        });
        response = await send('POST', body);
      }
      if (!response.ok) throw new Error(`The inference server answered ${response.status}: ${await response.text()}`);
      return decodeTensors(await response.bytes());
    },
    async [Symbol.asyncDispose]() {},
  };
}
