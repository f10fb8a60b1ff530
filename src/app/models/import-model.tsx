import type { ModelPreviewWorker } from '../../detection/model-preview.worker.ts';
import previewWorkerUrl from '../../detection/model-preview.worker.ts?worker&url';
import { listMissingConfigKeys, type ModelConfig } from '../../network/external/config.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { runWorkerJob } from '../jobs/run-job.ts';
import { t } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import { getFileStem } from '../ui/files.ts';
import { selectModel } from './model-slice.ts';
import { saveUserModel } from './user-models.ts';

/** The active model changes only after the new one has run successfully. */
export function importModel(files: readonly File[]): Promise<void> {
  return runWorkerJob<ModelPreviewWorker>(
    { title: t`Trying the model`, group: 'model' },
    previewWorkerUrl,
    async ({ worker }) => {
      const inspection = await worker.call((api) => api.inspect(files));
      const addModel = async (form?: ModelConfig) => {
        // A picked file becomes unreadable if it is moved or changed, so its bytes are copied.
        const copies = await Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name)));
        const model = {
          id: crypto.randomUUID(),
          name: getFileStem(inspection?.name ?? files[0].name),
          files: copies,
          form,
        };
        showInfo(t`“Detect buildings” now uses “${model.name}”.`);
        selectModel(model.id);
        await saveUserModel(model);
      };
      if (inspection && listMissingConfigKeys(inspection.knownConfig).length > 0)
        openDialog('modelConfig', { files, inspection, onDone: addModel });
      else await addModel(inspection?.knownConfig as ModelConfig | undefined);
    },
  );
}
