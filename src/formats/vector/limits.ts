import { RooftraceError } from '../../i18n/error.ts';

const MAX_MEGABYTES = 500;

export function checkFileSize(
  { name: fileName, size }: { name: string; size: number },
  code: 'vector.fileTooLarge' | 'zip.tooLarge' = 'vector.fileTooLarge',
): void {
  if (size > MAX_MEGABYTES * 1e6) throw new RooftraceError(code, { fileName, maxMegabytes: MAX_MEGABYTES });
  if (size === 0) throw new RooftraceError('vector.emptyFile', { fileName });
}
