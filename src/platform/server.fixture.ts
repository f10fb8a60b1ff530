import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * Serves `bytes` in ranges on loopback, and counts the bytes sent. Like many real servers, it does not expose
 * Content-Range to other origins. It ignores ranges under /whole, and answers 404 under /missing.
 */
export async function startRangeServer(bytes) {
  const server = createServer(({ url, method, headers }, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    const [, first, last] = /(\d+)-(\d+)/.exec(headers.range) ?? [];
    if (url.startsWith('/missing')) return response.writeHead(404).end();
    if (url.startsWith('/whole') || method === 'HEAD')
      return response.writeHead(200, { 'Content-Length': bytes.length }).end(bytes);
    served.sent += last - first + 1;
    response
      .writeHead(206, { 'Content-Range': `bytes ${first}-${last}/${bytes.length}` })
      .end(bytes.subarray(+first, +last + 1));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const served = {
    origin: `http://127.0.0.1:${server.address().port}`,
    sent: 0,
    close: () => server.close().closeAllConnections(),
  };
  return served;
}
