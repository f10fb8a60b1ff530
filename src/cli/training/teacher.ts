import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Teacher } from '../../operations/train.ts';
import { computeInputDigest } from '../input-digest.ts';
import { loadModelArgument } from '../model.ts';
import { createTerminalJob } from '../terminal.ts';
import { getCachePath, writeCacheFile } from './cache.ts';

/** Soft labels are cached on disk under a digest of the teacher's weights and of the image. */
export async function loadTeacher(name: string): Promise<Teacher> {
  const model = await loadModelArgument(name);
  const modelDigest = hash('sha256', serialize(model));
  return {
    model,
    onProgress: createTerminalJob('unlabelled images').onProgress,
    async loadCached(ref, predict) {
      const imageDigest = await computeInputDigest(ref.files as string[]);
      const path = getCachePath(
        `soft-labels/${hash('sha256', JSON.stringify([modelDigest, imageDigest, ref.given]))}.zst`,
      );
      if (existsSync(path)) return deserialize(zstdDecompressSync(await readFile(path)));
      const map = await predict();
      await writeCacheFile(path, zstdCompressSync(serialize(map)));
      return map;
    },
  };
}
