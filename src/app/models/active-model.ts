import type { ModelRef } from '../../network/load-model.ts';
import { DEFAULT_MODEL, isShippedModel } from '../../network/shipped.ts';
import { t } from '../language/translate.ts';
import { useModelSlice } from './model-slice.ts';
import { userModelsLoaded, useUserModels } from './user-models.ts';

export interface ActiveModel {
  readonly id: string;
  readonly name: string;
  readonly ref: ModelRef;
}

export const SHIPPED_MODEL_LABELS = { fast: t`Fast`, accurate: t`Accurate` };

/** The user's choice, or the default model if there is none or it has been deleted. */
export function getActiveModel(): ActiveModel {
  const { modelId } = useModelSlice.getState();
  const userModel = useUserModels.getState().find(({ id }) => id === modelId);
  if (userModel)
    return { id: userModel.id, name: userModel.name, ref: { files: userModel.files, form: userModel.form } };
  const id = isShippedModel(modelId) ? modelId : DEFAULT_MODEL;
  return { id, name: SHIPPED_MODEL_LABELS[id], ref: { files: [id] } };
}

/** As `getActiveModel`, once the stored models have been listed. */
export async function resolveActiveModel(): Promise<ActiveModel> {
  await userModelsLoaded;
  return getActiveModel();
}

export function useActiveModel(): ActiveModel {
  useModelSlice(({ modelId }) => modelId);
  useUserModels();
  return getActiveModel();
}
