import { exposeWorkerApi } from '#platform/workers';
import { createVillageFile, generateVillage } from './village.ts';

const api = { draw: () => createVillageFile(generateVillage().pixels) };

export type SampleWorker = typeof api;

exposeWorkerApi(api);
