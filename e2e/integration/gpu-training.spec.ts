import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateVillage } from '../../src/sample/village.ts';
import { run } from '../support/benchmark.ts';
import { createGeoJson } from '../support/editor.ts';
import { expect, ROOFTRACE, test } from '../support/test.ts';

/** Chromium and Chrome each bring a software Vulkan driver. */
const driver = ['/usr/lib/chromium', '/opt/google/chrome']
  .map((outputDirectory) => join(outputDirectory, 'vk_swiftshader_icd.json'))
  .find(existsSync);

test('training takes the same steps on WebGPU as on WebAssembly', async ({ save, outputDirectory }) => {
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefix', outputDirectory, 'webgpu@0.6']);
  await save('village.tif', generateVillage(640, 640).pixels);
  await save('village.buildings.geojson', createGeoJson([20, 20, 20, 20]));
  const recipe = '--pretrained none --steps 3 --batch 1 --crop 32 --metres-per-pixel 1 --report-every 1 --rate 1e-4';
  const lossesOn = async (device) => {
    const words = [ROOFTRACE, 'train', 'village.tif', '-o', 'm.safetensors', '--device', device, ...recipe.split(' ')];
    const env = {
      ...process.env,
      NODE_PATH: join(outputDirectory, 'node_modules'),
      VK_ICD_FILENAMES: driver,
      LD_LIBRARY_PATH: dirname(driver),
    };
    const { stderr } = await run(process.execPath, words, { cwd: outputDirectory, env });
    return stderr.match(/(?<=loss )[\d.]+/g).map(Number);
  };
  const expected = await lossesOn('wasm');
  expect(expected).toHaveLength(3);
  expect(await lossesOn('gpu')).toEqual(expected.map((loss) => expect.closeTo(loss, 2)));
});

test('the fused WebGPU inference kernels agree with ONNX Runtime', async ({ outputDirectory }) => {
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefix', outputDirectory, 'webgpu@0.6']);
  const words = ['e2e/integration/compare-webgpu-kernels.ts', join(outputDirectory, 'node_modules/webgpu/index.js')];
  const env = { ...process.env, VK_ICD_FILENAMES: driver, LD_LIBRARY_PATH: dirname(driver) };
  const { stdout } = await run(process.execPath, words, { env });
  expect(Number.parseFloat(stdout)).toBeLessThan(1e-4);
});
