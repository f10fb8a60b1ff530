import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import type { ImageFileInfo } from '../imagery/imagery.ts';
import { createSlice } from '../state/slice.ts';

export interface GeoreferencePrompt {
  readonly fileInfo: ImageFileInfo;
  /** The user's previous answer for this image. */
  readonly previousOverride?: GeoreferenceOverride;
  /** Rejects with the validation error, in which case the prompt stays open. */
  answer(override: GeoreferenceOverride): Promise<void>;
  decline(): void;
}

interface OpeningState {
  readonly opening?: { readonly label: string; cancel(): void };
  readonly prompt?: GeoreferencePrompt;
}

const [useOpeningSlice, setState] = createSlice<OpeningState>({});

export { useOpeningSlice };

export const startOpening = (label: string, cancel: () => void) => setState({ opening: { label, cancel } });

export const finishOpening = () => setState({ opening: undefined });

export const setGeoreferencePrompt = (prompt: GeoreferencePrompt | undefined) => setState({ prompt });
