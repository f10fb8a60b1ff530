import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { RooftraceError } from '../../i18n/error.ts';
import type { Checkpoint } from '../../learning/train.ts';
import { wrapModelErrors } from '../../network/model-errors.ts';
import { decodeSafetensors, encodeSafetensors } from '../../network/safetensors.ts';
import { writeFileAtomically } from '../output/guard.ts';

const BEST_PREFIX = 'best/';

/** `run` describes the data and the recipe, so that only the same run resumes from the checkpoint. */
export function saveCheckpoint(path: string, run: string, { step, tensors, best }: Checkpoint): Promise<void> {
  const bestTensors = [...(best?.tensors ?? [])].map(([name, tensor]) => [BEST_PREFIX + name, tensor] as const);
  const state = JSON.stringify({ step, best: best && { step: best.step, validation: best.validation } });
  return writeFileAtomically(
    path,
    encodeSafetensors({ tensors: new Map([...tensors, ...bestTensors]), metadata: { run, state } }),
  );
}

export async function loadCheckpoint(path: string, run: string): Promise<Checkpoint | undefined> {
  if (!existsSync(path)) return undefined;
  const { tensors, metadata } = await wrapModelErrors('training.invalidCheckpoint', path, async () =>
    decodeSafetensors(await readFile(path)),
  );
  if (metadata.run !== run) throw new RooftraceError('training.checkpointMismatch', { path });
  const { step, best } = JSON.parse(metadata.state);
  const bestTensors = [...tensors].flatMap(([name, tensor]) =>
    name.startsWith(BEST_PREFIX) ? [[name.slice(BEST_PREFIX.length), tensor] as const] : [],
  );
  return { step, tensors, best: best && { ...best, tensors: new Map(bestTensors) } };
}
