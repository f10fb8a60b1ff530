import { proxy } from 'comlink';
import { startWorker } from '#platform/workers';
import type { ImageJob } from '../../operations/operation.ts';
import type { Operations, OperationsWorker } from '../../operations/operations.worker.ts';
import operationsWorkerUrl from '../../operations/operations.worker.ts?worker&url';
import { isSurveySource, type SurveySource } from '../../operations/source.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Cloning a large survey in one message would block the page. */
const SHAPES_PER_MESSAGE = 2000;

export const getSurveySource = ({ image, survey }: Workspace): SurveySource => ({
  georeference: image.placement,
  content: survey.getContent(),
});

/** Runs an operation in its own worker, which `signal` stops. */
export async function runOperation<Name extends keyof Operations>(
  name: Name,
  options: Parameters<Operations[Name]>[0],
  { signal, onProgress, readImage }: ImageJob,
): Promise<Awaited<ReturnType<Operations[Name]>>> {
  await using worker = startWorker<OperationsWorker>(operationsWorkerUrl, signal);
  const source = 'source' in options && isSurveySource(options.source) ? options.source : undefined;
  const shapes = source?.content.shapes ?? [];
  for (let start = 0; start < shapes.length; start += SHAPES_PER_MESSAGE) {
    await worker.call((api) => api.appendShapes(shapes.slice(start, start + SHAPES_PER_MESSAGE)));
  }
  const remainder = source
    ? { ...options, source: { ...source, content: { ...source.content, shapes: [] } } }
    : options;
  const result = await worker.call((api) =>
    api.run(name, remainder, onProgress && proxy(onProgress), readImage && proxy(readImage)),
  );
  return result as Awaited<ReturnType<Operations[Name]>>;
}
