import type { TileAnnotation } from '../../formats/dataset/annotation.ts';
import type { TileErrors } from '../../operations/find-label-errors.ts';
import type { Progress } from '../../platform/job.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import type { BuildingClass } from '../../survey/settings.ts';
import { createSlice } from '../state/slice.ts';
import type { Autosave } from '../workspace/autosave.ts';
import type { DatasetWorker } from './dataset.worker.ts';

/** The stored work on one tile. */
export interface TileRecord {
  readonly isChecked?: boolean;
  readonly correction?: TileAnnotation;
  /** Digest of the labels that `correction` was made from. */
  readonly baseDigest?: string;
  /** In metres, if the user had to supply it. */
  readonly pixelSize?: number;
}

/** The open dataset. */
export interface DatasetSession extends NonNullable<Awaited<ReturnType<DatasetWorker['open']>>> {
  readonly files: ReadonlyMap<string, File>;
  readonly worker: WorkerHandle<DatasetWorker>;
  /** Parallel to `classes`, with the map's colours. */
  readonly surveyClasses: readonly BuildingClass[];
  /** Its keys are tile ids. */
  readonly autosave: Autosave;
  readonly lifetime: AbortController;
}

export interface TileFilter {
  readonly split?: string;
  readonly label?: number;
  readonly state?: 'checked' | 'unchecked' | 'edited';
}

/** Long work on the whole dataset. Unlike an image's job, it goes on when another tile opens. */
export interface DatasetJob {
  readonly title: string;
  readonly progress?: Progress;
  cancel(): void;
}

export interface DatasetState {
  readonly session?: DatasetSession;
  readonly tileId?: string;
  readonly records: ReadonlyMap<string, TileRecord>;
  readonly filter: TileFilter;
  /** The labels in each tile's files, for the tiles scanned so far. */
  readonly tileLabels: ReadonlyMap<string, readonly number[]>;
  readonly tileErrors: ReadonlyMap<string, TileErrors>;
  readonly job?: DatasetJob;
}

const INITIAL_STATE: DatasetState = {
  session: undefined,
  tileId: undefined,
  records: new Map(),
  filter: {},
  tileLabels: new Map(),
  tileErrors: new Map(),
  job: undefined,
};

const [useDatasetSlice, setState] = createSlice(INITIAL_STATE);

export { useDatasetSlice };

/** Closes any earlier session. */
export function setSession(session?: DatasetSession, records = INITIAL_STATE.records): void {
  const previous = useDatasetSlice.getState().session;
  void previous?.autosave.flush().then(() => previous.lifetime.abort());
  setState({ ...INITIAL_STATE, session, records });
}

export const setCurrentTile = (tileId: string) => setState({ tileId });

export function updateTileRecord(tileId: string, change: TileRecord): void {
  setState(({ records }) => ({ records: new Map(records).set(tileId, { ...records.get(tileId), ...change }) }));
  useDatasetSlice.getState().session?.autosave.markChanged([tileId]);
}

export const setTileFilter = (change: TileFilter) => setState(({ filter }) => ({ filter: { ...filter, ...change } }));

export const addTileLabels = (entries: readonly (readonly [string, readonly number[]])[]) =>
  setState(({ tileLabels }) => ({ tileLabels: new Map([...tileLabels, ...entries]) }));

export const setTileErrors = (results: readonly TileErrors[]) =>
  setState({ tileErrors: new Map(results.map((result) => [result.tileId, result])) });

export const setDatasetJob = (job: DatasetJob | undefined) => setState({ job });

export function listCorrections(): Map<string, TileAnnotation> {
  const entries = [...useDatasetSlice.getState().records];
  return new Map(entries.flatMap(([id, { correction }]) => (correction ? [[id, correction]] : [])));
}
