// Usage: node predict-tile.ts MODEL INPUT OUTPUT
// Runs a model on TensorFlow.js. INPUT is one normalised tile and OUTPUT its probabilities, both raw NHWC float32.
import { readFile, writeFile } from 'node:fs/promises';
import * as tf from '@tensorflow/tfjs-core';
import { loadRooftraceModel } from '../src/network/load-model.ts';
import { buildNetwork, computeProbabilities } from '../src/network/network.ts';
import { getOutputChannelCount } from '../src/network/tensors.ts';
import { startWasmBackend } from '../src/network/wasm-backend.ts';
import { createInferenceWeights } from '../src/network/weights.ts';

const [model, inputPath, outputPath] = process.argv.slice(2);
const { settings, tensors } = await loadRooftraceModel([model]);
await startWasmBackend();
const values = new Float32Array(new Uint8Array(await readFile(inputPath)).buffer);
const network = buildNetwork(settings.architecture, getOutputChannelCount(settings.classes));
const images = tf.tensor4d(values, [1, settings.tile, settings.tile, 3]);
await writeFile(outputPath, await computeProbabilities(network, createInferenceWeights(tensors), images).data());
