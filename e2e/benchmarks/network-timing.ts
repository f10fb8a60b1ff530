// Runs in the browser. gpu.bench.ts bundles it, because the app exposes no network apart from its pipeline.
import { exportOnnxModel } from '../../src/network/export-onnx.ts';
import { loadRooftraceModel } from '../../src/network/load-model.ts';
import { createOnnxSession } from '../../src/network/runtime/onnx-session.ts';
import { createWebGpuPredictor } from '../../src/network/webgpu-predictor.ts';
import { createPixels } from '../../src/platform/pixels.ts';

const DURATION_MILLISECONDS = 1500;

/** Keeps `concurrency` calls in flight. The first round compiles the shaders, and is timed apart. */
async function measureThroughput(runTile, concurrency) {
  const runConcurrently = (run) => Promise.all(Array.from({ length: concurrency }, run));
  const compileStart = performance.now();
  await runConcurrently(runTile);
  const start = performance.now();
  let tileCount = 0;
  await runConcurrently(async () => {
    for (; performance.now() - start < DURATION_MILLISECONDS; tileCount++) await runTile();
  });
  return {
    firstRoundSeconds: (start - compileStart) / 1000,
    tilesPerSecond: (1000 * tileCount) / (performance.now() - start),
  };
}

const RUNTIME_TIMERS = {
  async 'TensorFlow.js'(model, device) {
    const tile = createPixels(model.settings.tile, model.settings.tile);
    tile.data.fill(200);
    await using predictor = await createWebGpuPredictor(model, 1, device);
    return {
      'one tile at a time': await measureThroughput(() => predictor.predict(tile), 1),
      'eight in flight': await measureThroughput(() => predictor.predict(tile), 8),
    };
  },
  async 'ONNX Runtime Web'(model) {
    const { tile } = model.settings;
    const input = { shape: [1, 3, tile, tile], values: new Float32Array(3 * tile ** 2).fill(0.5) };
    await using session = await createOnnxSession(exportOnnxModel(model), 'webgpu');
    return { 'one tile at a time': await measureThroughput(() => session.run([input]), 1) };
  },
};

globalThis.timeNetwork = async (runtime, modelName, device) =>
  RUNTIME_TIMERS[runtime](await loadRooftraceModel([modelName]), device);
