import { create } from 'zustand';
import type { ModelConfig } from '../../network/external/config.ts';
import { deleteModel, listModels, storeModel } from '../../platform/model-storage.ts';
import { t } from '../language/translate.ts';
import { formatError, showError } from '../notices/notify.ts';
import { selectModel, useModelSlice } from './model-slice.ts';

/** A model that the user tuned or imported. */
export interface UserModel {
  readonly id: string;
  readonly name: string;
  readonly files: readonly File[];
  readonly form?: ModelConfig;
}

export const useUserModels = create<readonly UserModel[]>(() => []);

export const userModelsLoaded = Promise.try(listModels<UserModel>).then(
  (models) => useUserModels.setState(models, true),
  () => {},
);

/** Adds `model`, or replaces the one with its id. If storage fails, the model lasts until the tab closes. */
export async function saveUserModel(model: UserModel): Promise<void> {
  await userModelsLoaded;
  useUserModels.setState((models) => [...models.filter(({ id }) => id !== model.id), model], true);
  await storeModel(model).catch((error) =>
    showError(t`This browser could not store the model (${formatError(error)}): save it as a file.`),
  );
}

export async function deleteUserModel({ id }: UserModel): Promise<void> {
  await deleteModel(id);
  useUserModels.setState((models) => models.filter((model) => model.id !== id), true);
  if (useModelSlice.getState().modelId === id) selectModel(undefined);
}
