import { RooftraceError } from '../i18n/error.ts';
import { type ByteSource, getFileName } from './files.ts';
import { type RangeResponse, requestRange } from './range-request.ts';

export interface RetryPolicy {
  /** A request is aborted after this long without data. */
  readonly stallTimeoutMs: number;
  /** Delay before each retry. */
  readonly backoffMs: readonly number[];
}

const DEFAULT_POLICY: RetryPolicy = { stallTimeoutMs: 30_000, backoffMs: [250, 750, 2000] };
const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504];

const parseContentRange = (headers: Headers) =>
  /(\d+)-\d+\/(\d+|\*)/
    .exec(headers.get('Content-Range') ?? '')
    ?.slice(1)
    .map(Number) ?? [];

/** Opens a file on an HTTP server. Only the ranges that are read are fetched, all from one version of the file. */
export async function openUrlSource(url: string, policy = DEFAULT_POLICY): Promise<ByteSource> {
  const fileName = getFileName(url);
  let ifRange: string | undefined;

  async function requestWithRetries(offset: number, target: Uint8Array): Promise<RangeResponse> {
    for (let attempt = 0; ; attempt++) {
      const range = `bytes=${offset}-${offset + target.length - 1}`;
      const headers = { Range: range, ...(ifRange && { 'If-Range': ifRange }) };
      const outcome = await requestRange(url, { headers }, target, policy.stallTimeoutMs).catch(
        (error: Error) => error,
      );
      const isTransient =
        outcome instanceof Error ||
        TRANSIENT_STATUSES.includes(outcome.status) ||
        (outcome.status === 206 && outcome.byteCount === 0);
      if (!isTransient) return outcome;
      if (attempt === policy.backoffMs.length) throw createFailure(fileName, outcome);
      // If-Range needs a CORS preflight, whose refusal looks like a network error. The validators are compared anyway.
      if (outcome instanceof TypeError) ifRange = undefined;
      await new Promise((resolve) => setTimeout(resolve, policy.backoffMs[attempt]));
    }
  }

  const probe = await requestWithRetries(0, new Uint8Array(1));
  if (probe.status === 200) throw new RooftraceError('url.rangesUnsupported', { fileName });
  if (probe.status !== 206) throw createFailure(fileName, probe);
  // Servers that hide Content-Range from other origins still expose Content-Length. Signed URLs refuse HEAD.
  const size = parseContentRange(probe.headers)[1] || (await requestContentLength(url, policy));
  if (!size) throw new RooftraceError('url.sizeHidden', { fileName });
  const etag = probe.headers.get('ETag');
  // A weak ETag is not allowed in If-Range.
  ifRange = (etag?.startsWith('"') ? etag : probe.headers.get('Last-Modified')) ?? undefined;

  function checkResponse(response: RangeResponse, offset: number): void {
    const { status, headers } = response;
    if (![200, 206, 412, 416].includes(status)) throw createFailure(fileName, response);
    const [start = offset, currentSize] = parseContentRange(headers);
    const hasChanged = ['ETag', 'Last-Modified'].some((name) => headers.get(name) !== probe.headers.get(name));
    if (status !== 206 || hasChanged || (currentSize || size) !== size)
      throw new RooftraceError('source.changed', { fileName });
    if (start !== offset) throw new RooftraceError('url.rangesUnsupported', { fileName });
  }

  return {
    name: fileName,
    size,
    async read(offset, length) {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
      for (let filled = 0; filled < bytes.length;) {
        const response = await requestWithRetries(offset + filled, bytes.subarray(filled));
        checkResponse(response, offset + filled);
        filled += response.byteCount;
      }
      return bytes;
    },
  };
}

async function requestContentLength(url: string, { stallTimeoutMs }: RetryPolicy): Promise<number> {
  const response = await requestRange(url, { method: 'HEAD' }, new Uint8Array(), stallTimeoutMs).catch(() => undefined);
  return response?.status === 200 ? Number(response.headers.get('Content-Length')) : 0;
}

function createFailure(fileName: string, outcome: RangeResponse | Error): RooftraceError {
  if (outcome instanceof TypeError) return new RooftraceError('url.unreachable', { fileName }, { cause: outcome });
  if (outcome instanceof Error || outcome.status === 206) return new RooftraceError('url.stalled', { fileName });
  return new RooftraceError('url.httpError', { fileName, status: outcome.status });
}
