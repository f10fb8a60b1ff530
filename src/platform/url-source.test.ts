import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openUrlSource } from './url-source.ts';

const BYTES = Uint8Array.from({ length: 1000 }, (_, i) => i % 251);
const POLICY = { stallTimeoutMs: 1000, backoffMs: [1, 1] };

/** Opens a loopback server's file. `handlers` answer the requests after the opening one, in order; the rest get 206. */
async function openSource(handlers, { headers = { ETag: '"1"' }, exposesRange = true } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    if (request.method === 'HEAD') return response.writeHead(403).end();
    const [first, last] = request.headers.range.match(/\d+/g).map(Number);
    const start = (end = last, overrides = {}) => {
      const range = exposesRange && { 'Content-Range': `bytes ${first}-${end}/${BYTES.length}` };
      return response.writeHead(206, { ...headers, ...range, 'Content-Length': end - first + 1, ...overrides });
    };
    const handler = handlers[requests.push(request.headers) - 2];
    const body = BYTES.subarray(first, last + 1);
    return handler ? handler({ response, start, body, first }) : start().end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, source: await openUrlSource(`http://127.0.0.1:${server.address().port}/a.tif`, POLICY) };
}

const sendUnavailable = ({ response }) => response.writeHead(503).end();
const resetConnection = ({ response }) => response.socket.resetAndDestroy();

test.each(
  Object.entries({
    'two 503 responses': [sendUnavailable, sendUnavailable],
    'a connection reset': [resetConnection],
    'a short 206': [({ start, body, first }) => start(first + 9).end(body.subarray(0, 10))],
    'a body that breaks off': [
      ({ start, body, response }) => start().write(body.subarray(0, 10), () => response.destroy()),
    ],
    'a stalled body': [({ start, body }) => start().write(body.subarray(0, 10))],
  }),
)('a read completes after %s', async (_, handlers) => {
  const { source } = await openSource(handlers);
  expect(await source.read(100, 300)).toEqual(BYTES.slice(100, 400));
});

test('a slow body that outlasts the stall timeout is read in one request', async () => {
  const sendSlowly = async ({ start, body, response }) => {
    start();
    for (const byte of body) response.write(Uint8Array.of(await setTimeout(100, byte)));
    response.end();
  };
  const { source, requests } = await openSource([sendSlowly]);
  expect(await source.read(0, 15)).toEqual(BYTES.slice(0, 15));
  expect(requests).toHaveLength(2);
});

test.each([
  ['url.httpError', sendUnavailable],
  ['url.unreachable', resetConnection],
  ['url.stalled', () => {}],
])('a failure that outlasts the retries is reported as %s', async (code, handler) => {
  const { source, requests } = await openSource([handler, handler, handler]);
  await expect(source.read(0, 10)).rejects.toMatchObject({ code });
  expect(requests).toHaveLength(4);
});

test.each([
  ['honours If-Range', ({ response }) => response.writeHead(200, { ETag: '"2"' }).end(BYTES)],
  ['ignores If-Range', ({ start, body }) => start(undefined, { ETag: '"2"' }).end(body)],
])('a file replaced on a server that %s is rejected', async (_, handler) => {
  const { source, requests } = await openSource([handler]);
  await expect(source.read(0, 10)).rejects.toMatchObject({ code: 'source.changed' });
  expect(requests[1]['if-range']).toBe('"1"');
});

test('If-Range holds Last-Modified where the ETag is weak', async () => {
  const date = 'Mon, 04 Jan 2027 00:00:00 GMT';
  const { source, requests } = await openSource([], { headers: { ETag: 'W/"1"', 'Last-Modified': date } });
  await source.read(0, 10);
  expect(requests[1]['if-range']).toBe(date);
});

test('a hidden Content-Range is reported with the CORS header that exposes it', async () => {
  await expect(openSource([], { exposesRange: false })).rejects.toThrow('Access-Control-Expose-Headers: Content-Range');
});
