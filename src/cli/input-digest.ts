import { hash } from 'node:crypto';
import { glob, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { openFile } from '#platform/files';
import { isUrl } from '../platform/files.ts';
import { computeFingerprint } from '../raster/fingerprint.ts';
import { listSidecarPaths } from './output/sidecars.ts';

/**
 * Changes when any input changes, so that a stored result can be reused safely. A local file counts by name, size and
 * modification time, with its sidecars, and a directory by all files in it. A URL counts by samples of its content, so
 * a renewed signature in its query changes nothing. Any other string, such as a shipped model's name, counts as itself.
 */
export async function computeInputDigest(inputs: readonly string[]): Promise<string> {
  return hash('sha256', JSON.stringify(await Promise.all(inputs.map(describeInput))));
}

async function describeInput(input: string): Promise<unknown> {
  if (isUrl(input)) return computeFingerprint([await openFile(input)]);
  const stats = await stat(input).catch(() => undefined);
  if (!stats) return input;
  const paths = stats.isDirectory()
    ? (await Array.fromAsync(glob('**', { cwd: input }))).map((path) => join(input, path))
    : [input, ...(await listSidecarPaths(input))];
  return (await Promise.all(paths.sort().map(describeFile))).filter(Boolean);
}

async function describeFile(path: string) {
  const stats = await stat(path);
  return stats.isFile() && [basename(path), stats.size, stats.mtimeMs];
}
