import type { Command } from '../commands/command.ts';
import { runDetection } from '../detect/detect.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { isGroupBusy } from '../jobs/job-slice.ts';
import { runWorkerJob } from '../jobs/run-job.ts';
import { t } from '../language/translate.ts';
import { downloadBlob, promptForFiles } from '../ui/files.ts';
import { getActiveModel, resolveActiveModel } from './active-model.ts';
import { importModel } from './import-model.tsx';
import type { ModelToolsWorker } from './model-tools.worker.ts';
import modelToolsWorkerUrl from './model-tools.worker.ts?worker&url';
import { useUserModels } from './user-models.ts';

const isModelIdle = () => !isGroupBusy('model');

function exportActiveModel(): Promise<void> {
  return runWorkerJob<ModelToolsWorker>({ title: t`Exporting the model` }, modelToolsWorkerUrl, async ({ worker }) => {
    const { name, ref } = await resolveActiveModel();
    const [file] = ref.files;
    const onnx = await worker.call((api) => api.exportOnnx(file));
    downloadBlob(new Blob([onnx]), `${typeof file === 'string' ? file : name}.onnx`);
  });
}

export const MODEL_COMMANDS = {
  detect: {
    id: 'models.detect',
    section: 'edit',
    label: t`Detect buildings`,
    isEnabled: isModelIdle,
    run: runDetection,
  },
  import: {
    id: 'models.import',
    section: 'file',
    label: t`Bring a model…`,
    isEnabled: isModelIdle,
    async run() {
      const files = await promptForFiles('.safetensors,.onnx,.data,.onnx_data,.json,.bin');
      if (files.length > 0) await importModel(files);
    },
  },
  exportOnnx: {
    id: 'models.exportOnnx',
    section: 'file',
    label: t`Export the model as ONNX`,
    hint: t`For QGIS’s Deepness plug-in and for Python`,
    isEnabled: () => !getActiveModel().ref.form,
    run: exportActiveModel,
  },
  manage: {
    id: 'models.manage',
    section: 'file',
    label: t`Rename, save or delete…`,
    isEnabled: () => useUserModels.getState().length > 0,
    run: () => openDialog('models'),
  },
  diagnostics: {
    id: 'models.diagnostics',
    section: 'view',
    label: t`Diagnostics`,
    hint: t`Compare the GPU with the CPU`,
    isEnabled: isModelIdle,
    run: () => openDialog('diagnostics'),
  },
} satisfies Record<string, Command>;
