import { openFile } from '#platform/files';
import { type ByteSource, getFileName } from '../../platform/files.ts';
import type { ReadContext } from '../format.ts';

/** Finds a sidecar by its name, without regard to case. */
export async function openSidecar({ files }: ReadContext, sidecarName: string): Promise<ByteSource | undefined> {
  const sidecar = files.find((file) => getFileName(file).toLowerCase() === sidecarName.toLowerCase());
  return sidecar === undefined ? undefined : openFile(sidecar);
}
