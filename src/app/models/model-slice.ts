import { getCoreCount } from '#platform/workers';
import { findExpectedRuntime } from '../../network/runtime/list-runtimes.ts';
import { formatRuntime, type Runtime } from '../../network/runtime/runtime.ts';
import { readPreference, writePreference } from '../preferences.ts';
import { createSlice } from '../state/slice.ts';
import { deviceChoice, modelIdFromUrl } from '../url-options.ts';

interface ModelState {
  /** The user's choice. Undefined selects the default model. */
  readonly modelId?: string;
  /** The runtime that the next detection is expected to use. */
  readonly runtime?: Runtime;
  /** The label of the runtime of the latest detection, or else of the expected one. */
  readonly deviceName?: string;
}

const [useModelSlice, setState] = createSlice<ModelState>({
  modelId: modelIdFromUrl ?? (readPreference('model') || undefined),
});

export { useModelSlice };

export function selectModel(modelId: string | undefined): void {
  setState({ modelId });
  writePreference('model', modelId ?? '');
}

export const setDeviceName = (deviceName: string) => setState({ deviceName });

/** Call when the editor opens, and after anything that may have run the GPU self-check. */
export async function refreshExpectedRuntime(): Promise<Runtime> {
  const runtime = await findExpectedRuntime(deviceChoice);
  setState(({ deviceName }) => ({ runtime, deviceName: deviceName ?? formatRuntime(runtime, getCoreCount()) }));
  return runtime;
}
