import { openFile } from '#platform/files';
import { RooftraceError } from '../../i18n/error.ts';
import { type ByteSource, type FileRef, getFileName, readAll, readText } from '../../platform/files.ts';
import { wrapModelErrors } from '../model-errors.ts';
import { listExternalDataPaths } from '../onnx/inspect.ts';

/** Another tool's model, as its files hold it. Plain data, so it can be posted to a worker. */
export type ExternalProgram = (
  | { readonly kind: 'onnx'; readonly bytes: Uint8Array }
  | { readonly kind: 'graph'; readonly json: string }
) & {
  /** The name of the main file. */
  readonly name: string;
  /** The weight files, by their paths in the main file. */
  readonly dataFiles: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
};

const MAX_MODEL_BYTES = 1e9;

export const findMainFile = (files: readonly FileRef[]) =>
  files.find((file) => /\.(onnx|json)$/i.test(getFileName(file)));

export async function openModelFile(ref: FileRef, remainingBytes = MAX_MODEL_BYTES): Promise<ByteSource> {
  const file = await openFile(ref);
  if (file.size <= remainingBytes) return file;
  throw new RooftraceError('model.tooLarge', { fileName: file.name, maxMegabytes: MAX_MODEL_BYTES / 1e6 });
}

/** Data files are looked up by name among `files`, so a path inside a model never reaches the file system. */
async function readDataFiles(main: ByteSource, paths: readonly string[], files: readonly FileRef[]) {
  const dataFiles = new Map<string, Uint8Array<ArrayBuffer>>();
  let remainingBytes = MAX_MODEL_BYTES - main.size;
  for (const path of paths) {
    const ref = files.find((file) => getFileName(file) === getFileName(path));
    if (!ref) throw new RooftraceError('model.missingDataFile', { fileName: main.name, path });
    const file = await openModelFile(ref, remainingBytes);
    remainingBytes -= file.size;
    dataFiles.set(path, await readAll(file));
  }
  return dataFiles;
}

export async function readProgram(files: readonly FileRef[]): Promise<ExternalProgram> {
  const main = await openModelFile(findMainFile(files) ?? '');
  const { name } = main;
  return wrapModelErrors('model.unusable', name, async (): Promise<ExternalProgram> => {
    if (/\.onnx$/i.test(name)) {
      const bytes = await readAll(main);
      return { kind: 'onnx', name, bytes, dataFiles: await readDataFiles(main, listExternalDataPaths(bytes), files) };
    }
    const json = await readText(main);
    const { format, modelTopology, weightsManifest } = JSON.parse(json);
    if (!modelTopology?.node)
      throw new RooftraceError(format === 'layers-model' ? 'model.layersFormat' : 'model.notGraph');
    const paths = weightsManifest.flatMap((group: { paths: string[] }) => group.paths);
    return { kind: 'graph', name, json, dataFiles: await readDataFiles(main, paths, files) };
  });
}
