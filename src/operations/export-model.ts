import { RooftraceError } from '../i18n/error.ts';
import { isExternalModel, loadRooftraceModel } from '../network/load-model.ts';
import { type FileRef, getFileName } from '../platform/files.ts';
import type { OperationResult } from './operation.ts';

export interface ExportModelOptions {
  /** A shipped model's name, or the file of a Rooftrace model. */
  readonly model: FileRef;
}

export interface ExportModelResult extends OperationResult {
  readonly onnx: Uint8Array<ArrayBuffer>;
}

export async function exportModel({ model }: ExportModelOptions): Promise<ExportModelResult> {
  if (isExternalModel([model])) throw new RooftraceError('model.notExportable', { fileName: getFileName(model) });
  const { exportOnnxModel } = await import('../network/export-onnx.ts');
  return { onnx: exportOnnxModel(await loadRooftraceModel([model])), warnings: [] };
}
