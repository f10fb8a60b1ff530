import { proxy } from 'comlink';
import { getTrustedLabels } from '../../formats/dataset/trusted-labels.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { LearningWorker } from '../../operations/learning.worker.ts';
import learningWorkerUrl from '../../operations/learning.worker.ts?worker&url';
import { runWorkerJob } from '../jobs/run-job.ts';
import { t } from '../language/translate.ts';
import { resolveActiveModel } from '../models/active-model.ts';
import { selectModel, useModelSlice } from '../models/model-slice.ts';
import { saveUserModel } from '../models/user-models.ts';
import { getFileStem } from '../ui/files.ts';
import { deviceChoice } from '../url-options.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { addTrainingLoss, clearTrainingLosses, showLearningResult } from './learning-slice.ts';

async function createLearningRequest(workspace: Workspace) {
  const { name, ref: model } = await resolveActiveModel();
  if (workspace.survey.settings.reviewed.length === 0) throw new RooftraceError('training.nothingReviewed');
  return {
    name,
    request: { ref: workspace.ref, labels: getTrustedLabels(workspace.survey, false), model, device: deviceChoice },
  };
}

export function learnFromCorrections(workspace: Workspace): Promise<void> {
  return runWorkerJob<LearningWorker>(
    { title: t`Learning`, group: 'model' },
    learningWorkerUrl,
    async ({ worker, signal, onProgress }) => {
      const { name: baseName, request } = await createLearningRequest(workspace);
      const previousModelId = useModelSlice.getState().modelId;
      const onLoss = (loss: number) => signal.aborted || addTrainingLoss(loss);
      const { file, before, after } = await worker
        .call((api) => api.adaptModel(request, proxy(onProgress), proxy(onLoss)))
        .finally(clearTrainingLosses);
      const timestamp = new Date().toLocaleString('sv').slice(0, -3).replace(':', '.');
      const name = `${getFileStem(workspace.image.name)} ${timestamp}`;
      const model = file && { id: `${Date.now()}`, name, files: [new File([file], `${name}.safetensors`)] };
      if (model) {
        await saveUserModel(model);
        selectModel(model.id);
      }
      const { imageId } = workspace;
      showLearningResult({ imageId, baseName, before, after, tunedModelId: model?.id, previousModelId });
    },
  );
}

export function measureAccuracy(workspace: Workspace): Promise<void> {
  return runWorkerJob<LearningWorker>(
    { title: t`Measuring`, group: 'model' },
    learningWorkerUrl,
    async ({ worker, onProgress }) => {
      const { name: baseName, request } = await createLearningRequest(workspace);
      const before = await worker.call((api) => api.evaluateModel(request, proxy(onProgress)));
      showLearningResult({ imageId: workspace.imageId, baseName, before });
    },
  );
}
