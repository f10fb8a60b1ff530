import type { Edit } from '../../survey/edit.ts';
import { Survey } from '../../survey/survey.ts';
import { startSpareWorker } from '../imagery/imagery.ts';
import { t } from '../language/translate.ts';
import { showError } from '../notices/notify.ts';
import { openImage } from '../open/open-image.ts';
import type { SurveyStore } from '../workspace/stored-survey.ts';
import { useWorkspaceSlice } from '../workspace/workspace-slice.ts';
import type { DatasetWorker } from './dataset.worker.ts';
import { type DatasetSession, setCurrentTile, updateTileRecord, useDatasetSlice } from './dataset-slice.ts';
import { listVisibleTiles } from './tile-list.ts';
import { createTileMapping } from './tile-survey.ts';

type StoredTile = Awaited<ReturnType<DatasetWorker['readTile']>>;

const revertEditFactories = new WeakMap<Survey, () => Edit>();

/** The edit that restores the labels in a tile's files. */
export const createRevertEdit = (survey: Survey): Edit => revertEditFactories.get(survey)?.() ?? {};

/** Stores a tile's survey as a correction of its dataset. */
function createTileStore(session: DatasetSession, tileId: string, { annotation, digest }: StoredTile): SurveyStore {
  return {
    openDocument({ image: { placement } }) {
      const survey = new Survey(placement.crsToGround);
      const { createLoadEdit, readAnnotation } = createTileMapping(survey, placement, session);
      const getRecord = () => useDatasetSlice.getState().records.get(tileId);
      const original = createLoadEdit(annotation);
      survey.apply(original);
      const originalText = JSON.stringify(readAnnotation());
      const correction = getRecord()?.correction;
      if (correction) survey.apply(createLoadEdit(correction));
      revertEditFactories.set(survey, () => {
        const originalShapes = new Set(original.put?.map(({ id }) => id));
        return { ...original, remove: survey.listAll('buildings').filter(({ id }) => !originalShapes.has(id)) };
      });

      survey.subscribe(() => {
        try {
          const edited = readAnnotation();
          const isChanged = JSON.stringify(edited) !== originalText;
          if (isChanged || getRecord()?.correction)
            updateTileRecord(tileId, { correction: isChanged ? edited : undefined, baseDigest: digest });
        } catch (error) {
          refuseEdit(error);
        }
      });
      return { survey, autosave: session.autosave };
    },
  };
}

/** Undoes an edit that the dataset's files cannot hold, once it has been committed. */
function refuseEdit(error: unknown): void {
  queueMicrotask(() => {
    useWorkspaceSlice.getState().workspace?.history.undo();
    showError(error);
  });
}

/** The tile that is opening, or that was asked for while another was. */
let requestedTileId: string | undefined;

/** Requests that come while a tile opens are coalesced, so holding a key builds no backlog. Returns whether it opened. */
export async function openTile(tileId: string): Promise<boolean> {
  const isOpening = requestedTileId !== undefined;
  requestedTileId = tileId;
  if (isOpening) return false;
  const { session, records } = useDatasetSlice.getState();
  const suppliedPixelSize = records.values().find((record) => record.pixelSize)?.pixelSize;
  let isPixelSizeKnown = true;
  const workspace = await openImage(t`Opening the tile…`, async () => {
    if (!session) return undefined;
    const tile = await session.worker.call((api) => api.readTile(tileId));
    const pixelSize = tile.pixelSize ?? suppliedPixelSize;
    isPixelSizeKnown = pixelSize !== undefined;
    return {
      ref: { files: [tile.image], keepsBorder: true },
      pixelSize,
      store: createTileStore(session, tileId, tile),
      maxWorkerCount: 1,
    };
  });
  if (workspace) setCurrentTile(tileId);
  startSpareWorker();
  if (workspace && !isPixelSizeKnown) updateTileRecord(tileId, { pixelSize: workspace.ref.given?.pixelSize });
  const nextTileId = requestedTileId;
  requestedTileId = undefined;
  return nextTileId === tileId ? workspace !== undefined : openTile(nextTileId);
}

/** Moves through the list as it is filtered and sorted. */
export async function stepTile(offset: 1 | -1): Promise<void> {
  const state = useDatasetSlice.getState();
  const tiles = listVisibleTiles(state);
  const index = tiles.findIndex(({ id }) => id === (requestedTileId ?? state.tileId));
  const next = tiles[index < 0 ? 0 : index + offset];
  if (next) await openTile(next.id);
}
