import { hasErrorCode, RooftraceError } from '../../i18n/error.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { Survey } from '../../survey/survey.ts';
import type { Imagery } from '../imagery/imagery.ts';
import { type Backup, startBackup } from '../project/backup.ts';
import { type Autosave, startAutosave } from './autosave.ts';
import { createPart, hasMoved, listAllPartPaths, listPartPaths, restoreContent } from './survey-parts.ts';
import { connectToSurvey, type ImageSource, lockSurvey, readStoredSurvey } from './survey-storage.ts';

export interface SurveyDocument {
  readonly survey: Survey;
  readonly autosave: Autosave;
  /** Absent where the work is not saved as a project, as on a dataset's tile. */
  readonly backup?: Backup;
}

/** Where an image's survey is read from and saved to. */
export interface SurveyStore {
  /** The georeference that the user supplied when the survey was last open. */
  readonly given?: GeoreferenceOverride;
  /** Called once the image has a georeference. Saves every later edit. */
  openDocument(imagery: Imagery, given?: GeoreferenceOverride, source?: ImageSource): SurveyDocument;
}

/** Every write includes the record, so a change to this small part stores the record alone. */
const RECORD_PATH = 'settings/minArea';

/** Reads an image's survey without locking it. */
export async function readSurveySnapshot(imageId: string) {
  const stored = await readStoredSurvey(imageId);
  if (!stored) return undefined;
  const createSurvey = (image: ImageInfo) => new Survey(image.placement.crsToGround, restoreContent(stored, image));
  return { given: stored.record.given, createSurvey };
}

/** Loads an image's survey, and locks it against other tabs until `signal` aborts. Without storage, it starts empty. */
export async function loadSurvey(
  imageId: string,
  imageName: string,
  signal: AbortSignal,
  { waitsForLock = false } = {},
): Promise<SurveyStore> {
  let connection: Awaited<ReturnType<typeof connectToSurvey>> | undefined;
  let loadError: unknown;
  try {
    if (!(await lockSurvey(imageId, signal, waitsForLock)))
      throw new RooftraceError('storage.locked', { fileName: imageName });
    connection = await connectToSurvey(imageId, signal);
  } catch (error) {
    if (hasErrorCode(error, 'storage.locked') || hasErrorCode(error, 'storage.blocked')) throw error;
    loadError = error;
  }
  const stored = connection?.stored;

  const openDocument: SurveyStore['openDocument'] = (imagery, given, source = stored?.record.source) => {
    const { image } = imagery;
    const { pixelToCrs, crsToGround } = image.placement;
    const survey = new Survey(crsToGround, stored && restoreContent(stored, image));
    const createParts = (paths: Iterable<string>) => Array.from(paths, (path) => createPart(survey, path));
    let coverage = stored && !hasMoved(stored, image) ? stored.record.coverage : undefined;

    const writeParts = (paths: readonly string[]) => {
      // A survey that could not be read may still be stored, and must not be overwritten.
      if (!connection) throw loadError;
      const { lastNumbers, buildingCount: count } = survey;
      const record = { imageName, lastNumbers, count, savedAt: Date.now(), pixelToCrs, given, source, coverage };
      const changes = { record: { ...record, backup: backup.getRecord() }, parts: createParts(paths) };
      return connection.write(changes, () => createParts(listAllPartPaths(survey)));
    };
    const autosave = startAutosave(writeParts, signal);
    const saveRecord = () => autosave.markChanged([RECORD_PATH]);
    const backupRecord = stored?.record.backup ?? { changeCount: survey.buildingCount };
    const backup = startBackup({ ...image, id: imageId }, survey, backupRecord, saveRecord, signal);

    const recordCoverage = async () => {
      coverage = [];
      coverage = await imagery.getCoverage();
      saveRecord();
    };
    const unsubscribe = survey.subscribe((edit) => {
      autosave.markChanged(listPartPaths(edit));
      if (!coverage && survey.settings.reviewed.length > 0) recordCoverage().catch(() => {});
    });
    signal.addEventListener('abort', unsubscribe);
    if (stored && hasMoved(stored, image)) autosave.markChanged(listAllPartPaths(survey));
    else if (stored || loadError) saveRecord();
    return { survey, autosave, backup };
  };
  return { given: stored?.record.given, openDocument };
}
