import type { IncomingMessage, RequestListener } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { getErrorDetail } from '../../i18n/error.ts';
import { assertTracedModel } from '../../network/onnx/inspect.ts';
import { hashGraph, INFERENCE_PATH, MARKER_HEADER } from '../../network/runtime/loopback-protocol.ts';
import { createInferenceService } from './inference-service.ts';

const MAX_BODY_BYTES = 256 * 2 ** 20;

interface Reply {
  readonly status: number;
  readonly body?: Uint8Array | string;
}

/** Checking the Host header defeats DNS rebinding. The marker header cannot be sent across origins without CORS. */
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const isOwnHost = ['127.0.0.1', 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
  const isOwnOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  return isOwnHost && isOwnOrigin && MARKER_HEADER in headers;
}

/** Handles the requests under `INFERENCE_PATH`. */
export function createInferenceEndpoint(): RequestListener {
  const service = createInferenceService();

  const handleRequest = async (request: IncomingMessage): Promise<Reply> => {
    if (!isFromOwnPage(request)) return { status: 403 };
    const hash = request.url?.slice(INFERENCE_PATH.length) ?? '';
    if (request.method === 'GET') return { status: hash === '' || service.hasGraph(hash) ? 204 : 404 };
    if (request.method !== 'PUT' && request.method !== 'POST') return { status: 405 };
    if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return { status: 413 };
    const body = await buffer(request);
    if (request.method === 'POST') {
      const outputs = await service.runGraph(hash, body);
      return { status: outputs ? 200 : 404, body: outputs };
    }
    assertTracedModel(body);
    if ((await hashGraph(body)) !== hash) throw new Error('The path is not the SHA-256 hash of the body.');
    service.storeGraph(hash, body);
    return { status: 204 };
  };

  return async (request, response) => {
    const { status, body } = await handleRequest(request).catch((error) => ({
      status: 400,
      body: getErrorDetail(error),
    }));
    response.writeHead(status, { [MARKER_HEADER]: '1', 'cache-control': 'no-store' }).end(body);
  };
}
