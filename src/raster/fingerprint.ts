import type { ByteSource } from '../platform/files.ts';

const SLICE_COUNT = 16;
const SLICE_BYTES = 32_768;

/**
 * Identifies an orthophoto regardless of its name, from the sizes and sampled slices of its parts. Stored surveys are
 * keyed by this value, so it must never change.
 */
export async function computeFingerprint(parts: readonly ByteSource[]): Promise<string> {
  const count = Math.max(3, Math.ceil(SLICE_COUNT / parts.length));
  const digests: string[] = [];
  for (const file of parts) {
    const span = Math.max(0, file.size - SLICE_BYTES);
    const slices = Array.from({ length: count }, (_, i) =>
      file.read(Math.floor((i * span) / (count - 1)), SLICE_BYTES),
    );
    digests.push(await computeSha256([String(file.size), ...(await Promise.all(slices))]));
  }
  return digests.length === 1 ? digests[0] : computeSha256(digests.sort());
}

export async function computeSha256(content: BlobPart[]): Promise<string> {
  const bytes = await crypto.subtle.digest('SHA-256', await new Blob(content).arrayBuffer());
  return new Uint8Array(bytes).toHex();
}
