import { existsSync, statSync } from 'node:fs';
import { setGlobalProxyFromEnv } from 'node:http';
import { join } from 'node:path';
import { openFile } from '#platform/files';
import { describeError, RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { convertPretrainedWeights } from '../../network/encoders/pretrained.ts';
import { wrapModelErrors } from '../../network/model-errors.ts';
import { dequantiseWeights } from '../../network/quantise.ts';
import { decodeSafetensors, type StoredTensors } from '../../network/safetensors.ts';
import { readAll } from '../../platform/files.ts';
import { writeStderr } from '../terminal.ts';
import { getCachePath, writeCacheFile } from './cache.ts';

/** `source` is a safetensors file, a directory that contains `model.safetensors`, a Hugging Face model's name, or `none`. */
export async function loadPretrained(source: string): Promise<StoredTensors> {
  if (source === 'none') return new Map();
  const isHubName = /^\w[\w-]*\/[\w.-]+$/.test(source) && !source.endsWith('.safetensors') && !existsSync(source);
  const isDirectory = statSync(source, { throwIfNoEntry: false })?.isDirectory();
  const file = await openFile(
    isHubName ? await downloadWeights(source) : isDirectory ? join(source, 'model.safetensors') : source,
  );
  return wrapModelErrors('training.invalidWeights', file.name, async () => {
    const stored = decodeSafetensors(await readAll(file));
    return stored.metadata.rooftrace ? dequantiseWeights(stored) : convertPretrainedWeights(stored.tensors);
  });
}

/** Honours `HF_ENDPOINT`, `HF_TOKEN` and the proxy variables, as Hugging Face's own clients do. */
async function downloadWeights(name: string): Promise<string> {
  const path = getCachePath(`${name}.safetensors`);
  if (existsSync(path)) return path;
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const endpoint = (HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  writeStderr(`Downloading ${name} from ${endpoint}`);
  const bytes = await wrapErrors('training.downloadFailed', { name }, async () => {
    using _ = { [Symbol.dispose]: setGlobalProxyFromEnv() };
    const headers: HeadersInit = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : {};
    const response = await fetch(`${endpoint}/${name}/resolve/main/model.safetensors`, { headers });
    if (!response.ok) throw new RooftraceError('training.downloadFailed', { name, detail: `HTTP ${response.status}` });
    return response.bytes();
  });
  try {
    // A captive portal's page must not be cached as weights.
    decodeSafetensors(bytes);
  } catch (cause) {
    throw new RooftraceError('training.downloadFailed', { name, detail: describeError(cause) }, { cause });
  }
  await writeCacheFile(path, bytes);
  return path;
}
