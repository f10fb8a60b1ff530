import { RooftraceError } from '../../i18n/error.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { History } from '../../survey/history.ts';
import { type Imagery, openImagery } from '../imagery/imagery.ts';
import { promptForGeoreference } from '../open/georeference-prompt.ts';
import { notifySurveyChange } from '../state/survey-events.ts';
import { loadSurvey, type SurveyDocument, type SurveyStore } from './stored-survey.ts';
import type { ImageSource } from './survey-storage.ts';

export interface OpenRequest {
  readonly ref: ImageRef;
  readonly source?: ImageSource;
  /** In metres. Used in place of a prompt, for an image without a georeference. */
  readonly pixelSize?: number;
  /** Replaces the browser's store of surveys, as a dataset does for its tiles. */
  readonly store?: SurveyStore;
  /** Limits the workers that read the image. */
  readonly maxWorkerCount?: number;
}

/** An open orthophoto and the work on it. */
export interface Workspace extends SurveyDocument {
  readonly ref: ImageRef;
  readonly imageId: string;
  readonly image: ImageInfo;
  readonly imagery: Imagery;
  readonly history: History;
  /** Aborts when the workspace closes. */
  readonly signal: AbortSignal;
  close(): void;
}

/**
 * Opens an image with its stored survey. Returns `current` if that is the same image with the same georeference, and
 * undefined if the user declines to supply one. Aborting `lifetime` cancels opening, or closes the workspace.
 */
export async function openWorkspace(
  { ref, source, pixelSize, store: ownStore, maxWorkerCount }: OpenRequest,
  lifetime: AbortController,
  current?: Workspace,
): Promise<Workspace | undefined> {
  const { signal } = lifetime;
  const { fileInfo, imageId, applyGeoreference, startReading } = await openImagery(ref, signal, maxWorkerCount);
  const isOpen = !ownStore && current?.backup !== undefined && imageId === current.imageId;
  let store = ownStore ?? (isOpen ? undefined : await loadSurvey(imageId, fileInfo.name, signal));
  const requested = pixelSize === undefined ? undefined : { pixelSize };
  const automatic = await applyGeoreference(requested);
  const { placed, given } = automatic
    ? { placed: automatic, given: requested }
    : await promptForGeoreference(fileInfo, store ? store.given : current?.ref.given, applyGeoreference);
  if (!placed) return undefined;
  if (isOpen) {
    if (JSON.stringify(placed.image.placement) === JSON.stringify(current.image.placement)) return current;
    // The same image with a new georeference receives the survey through storage.
    if (!(await current.autosave.flush())) throw new RooftraceError('storage.unsaved', { fileName: fileInfo.name });
    current.close();
  }
  store ??= await loadSurvey(imageId, fileInfo.name, signal, { waitsForLock: true });

  const imagery = await startReading(placed);
  const document = store.openDocument(imagery, given, source);
  return {
    ...document,
    ref: { ...ref, given },
    imageId,
    image: imagery.image,
    imagery,
    history: new History(document.survey, notifySurveyChange),
    signal,
    close: () => lifetime.abort(),
  };
}
