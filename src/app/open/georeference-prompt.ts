import { RooftraceError } from '../../i18n/error.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import type { ImageFileInfo } from '../imagery/imagery.ts';
import { setGeoreferencePrompt } from './opening-slice.ts';

/** Asks until `applyOverride` accepts the answer, or the user declines. */
export function promptForGeoreference<T>(
  fileInfo: ImageFileInfo,
  previousOverride: GeoreferenceOverride | undefined,
  applyOverride: (given: GeoreferenceOverride) => Promise<T | undefined>,
): Promise<{ placed?: T; given?: GeoreferenceOverride }> {
  return new Promise<{ placed?: T; given?: GeoreferenceOverride }>((resolve) => {
    const answer = async (given: GeoreferenceOverride) => {
      const placed = await applyOverride(given);
      if (!placed) throw new RooftraceError('import.pixelSizeRequired');
      resolve({ placed, given });
    };
    setGeoreferencePrompt({ fileInfo, previousOverride, answer, decline: () => resolve({}) });
  }).finally(() => setGeoreferencePrompt(undefined));
}
