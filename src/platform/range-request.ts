/** Outcome of one HTTP request, with its body read as far as the connection allowed. */
export interface RangeResponse {
  readonly status: number;
  readonly headers: Headers;
  /** Number of body bytes written to the target. */
  readonly byteCount: number;
}

/**
 * Sends one request and copies the body of a 206 response into `target`. The timeout restarts whenever data arrives, so
 * a slow body completes and only a stall aborts. Rejects if no response arrives; a body that breaks off is returned
 * short, so that the caller can resume it.
 */
export async function requestRange(
  url: string,
  init: RequestInit,
  target: Uint8Array,
  stallTimeoutMs: number,
): Promise<RangeResponse> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimeout = () => {
    clearTimeout(timer);
    timer = setTimeout(
      () => controller.abort(new DOMException('The request stalled.', 'TimeoutError')),
      stallTimeoutMs,
    );
  };
  restartTimeout();
  try {
    // The browser's cache would serialise requests for one URL.
    const options = { cache: 'no-store', referrerPolicy: 'no-referrer', signal: controller.signal } as const;
    const { status, headers, body } = await fetch(url, { ...options, ...init });
    const reader = status === 206 ? body?.getReader() : undefined;
    let byteCount = 0;
    while (reader) {
      restartTimeout();
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (!value) break;
      target.set(value.subarray(0, target.length - byteCount), byteCount);
      const isOverlong = byteCount + value.length > target.length;
      byteCount = Math.min(target.length, byteCount + value.length);
      if (isOverlong) break;
    }
    return { status, headers, byteCount };
  } finally {
    clearTimeout(timer);
    // Discards a body that was not read, such as a whole file sent in place of a range.
    controller.abort();
  }
}
