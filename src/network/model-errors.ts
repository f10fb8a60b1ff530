import { describeError, RooftraceError } from '../i18n/error.ts';

/** Runs `read`, and rethrows any error as `code` for the file, with the original message nested as `detail`. */
export async function wrapModelErrors<T>(
  code: 'model.invalid' | 'model.unusable' | 'training.invalidWeights' | 'training.invalidCheckpoint',
  fileName: string,
  read: () => T | Promise<T>,
): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof RooftraceError && 'fileName' in cause.parameters) throw cause;
    throw new RooftraceError(code, { fileName, detail: describeError(cause) }, { cause });
  }
}
