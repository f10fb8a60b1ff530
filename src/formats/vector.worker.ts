import { openFile } from '#platform/files';
import { exposeWorkerApi } from '#platform/workers';
import { readProject } from './project/read.ts';

/** Reads projects off the main thread. */
const api = {
  readProject: async (file: File) => readProject(await openFile(file)),
};

export type VectorWorker = typeof api;

exposeWorkerApi(api);
