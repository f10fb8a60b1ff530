import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { RooftraceError } from '../../i18n/error.ts';
import { computeInputDigest } from '../input-digest.ts';
import { writeFileAtomically } from '../output/guard.ts';
import { redactUrls } from '../terminal.ts';
import { registerExitCleanup } from '../termination.ts';

const CLOCK_INTERVAL_MS = 10_000;

/** Changes when an argument or an input file changes, but not with a URL's query, which may be a renewed signature. */
export async function computeResultKey(args: readonly string[], inputs: readonly string[]): Promise<string> {
  return hash('sha256', JSON.stringify([args.map(redactUrls), await computeInputDigest(inputs)])).slice(0, 12);
}

/** Reads a stored result, or else computes and stores it. JSON writes a NaN score as null, which is read back as NaN. */
export async function loadCachedJson<T>(path: string, compute: () => Promise<T>): Promise<T> {
  if (!existsSync(path)) await writeFileAtomically(path, JSON.stringify(await compute()));
  return JSON.parse(await readFile(path, 'utf8'), (_, value) => value ?? NaN);
}

/** Runs `train` in a child process, which frees all its memory on exit. Returns the seconds over all attempts. */
export async function trainIfMissing(args: readonly string[], modelPath: string): Promise<number> {
  const clockPath = `${modelPath}.seconds`;
  const earlierSeconds = await loadCachedJson(clockPath, async () => 0);
  if (existsSync(modelPath)) return earlierSeconds;
  const startTime = performance.now();
  const saveElapsedSeconds = async () => {
    const seconds = earlierSeconds + (performance.now() - startTime) / 1000;
    await writeFileAtomically(clockPath, String(seconds));
    return seconds;
  };
  const child = spawn(process.execPath, [process.argv[1], 'train', ...args, '-o', modelPath], {
    stdio: ['ignore', 2, 2],
  });
  using _ = registerExitCleanup(() => child.kill());
  const timer = setInterval(saveElapsedSeconds, CLOCK_INTERVAL_MS);
  const [exitCode] = await once(child, 'exit').finally(() => clearInterval(timer));
  if (exitCode !== 0) throw new RooftraceError('study.trainingFailed');
  return saveElapsedSeconds();
}
