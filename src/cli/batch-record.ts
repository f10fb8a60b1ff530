import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { RooftraceError } from '../i18n/error.ts';
import { writeFileAtomically } from './output/guard.ts';
import { listSidecarPaths } from './output/sidecars.ts';

/** What an output was made from, and its content at that time. Empty while the output is being replaced. */
interface BatchRecord {
  readonly requestDigest?: string;
  readonly outputDigest?: string;
}

/** One file an output, so that processes on several machines can share an output directory. */
const getRecordPath = (outputPath: string) => join(dirname(outputPath), '.rooftrace', `${basename(outputPath)}.json`);

async function computeOutputDigest(outputPath: string): Promise<string> {
  const paths = [outputPath, ...(await listSidecarPaths(outputPath)).filter((path) => /\.(dbf|prj)$/i.test(path))];
  return hash('sha256', Buffer.concat(await Promise.all(paths.map((path) => readFile(path)))));
}

async function writeRecord(outputPath: string, record: BatchRecord): Promise<void> {
  await mkdir(dirname(getRecordPath(outputPath)), { recursive: true });
  await writeFileAtomically(getRecordPath(outputPath), JSON.stringify(record));
}

/**
 * Runs `writeOutput`, unless the output is the result of the same request: then it returns undefined. It throws
 * rather than replace a file that it did not write, or that was edited since.
 */
export async function writeUnlessCurrent<T>(
  outputPath: string,
  requestDigest: string,
  writeOutput: () => Promise<T>,
): Promise<T | undefined> {
  const recordPath = getRecordPath(outputPath);
  let previous: BatchRecord | undefined;
  if (existsSync(outputPath)) {
    previous = existsSync(recordPath) ? JSON.parse(await readFile(recordPath, 'utf8')) : undefined;
    if (previous?.requestDigest === requestDigest) return undefined;
    if (!previous || (previous.outputDigest && previous.outputDigest !== (await computeOutputDigest(outputPath)))) {
      throw new RooftraceError('batch.outputNotOurs', { path: outputPath });
    }
  }
  await writeRecord(outputPath, {});
  const result = await writeOutput().catch(async (error) => {
    if (previous) await writeRecord(outputPath, previous);
    throw error;
  });
  await writeRecord(outputPath, { requestDigest, outputDigest: await computeOutputDigest(outputPath) });
  return result;
}
