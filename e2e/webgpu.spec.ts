import { availableParallelism } from 'node:os';
import { generateVillage } from '../src/sample/village.ts';
import { computeMismatchFraction } from './support/app.ts';
import { computeBestIous, getFeaturePolygon } from './support/results.ts';
import { expect, test } from './support/test.ts';

// A software adapter is slow, so the image is small.
const village = generateVillage(448, 384, 3);

function watchForFallback(page) {
  const warnings = [];
  page.on('console', (message) => message.text().includes('moves to the CPU') && warnings.push(message.text()));
  return warnings;
}

/** Lifts shadows on a device. `inWorker` runs first, in each worker that draws the map. */
async function lifted({ app, page }, path, device, inWorker = () => {}) {
  await page.goto(`?device=${device}`);
  await app.open(path);
  const original = await app.getMapPixels();
  const workers = page.workers().filter((one) => one.url().includes('imagery'));
  for (const worker of workers) await worker.evaluate(inWorker);
  await page.getByRole('switch', { name: 'Lift shadows' }).check();
  return { picture: await app.getMapPixels(original), workers };
}

test('the shaders agree with the CPU', async ({ app, page, save }) => {
  const path = await save('village.tif', village.pixels);
  const warnings = watchForFallback(page);
  const onCpu = await lifted({ app, page }, path, 'cpu');
  const onGpu = await lifted({ app, page }, path, 'software-gpu', () => {
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
      globalThis.hasDispatched = true;
      dispatchWorkgroups.apply(this, counts);
    };
  });
  expect(await Promise.all(onGpu.workers.map((worker) => worker.evaluate(() => globalThis.hasDispatched)))).toContain(
    true,
  );
  expect(warnings).toEqual([]);
  expect(computeMismatchFraction(onGpu.picture, onCpu.picture, 2)).toBeLessThan(0.001);
});

const FAILURES = {
  'a shader that does not compile'() {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function () {
      return createShaderModule.call(this, { code: 'broken' });
    };
  },
  'a lost device'() {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      this.destroy();
      return createCommandEncoder.call(this);
    };
  },
};

for (const [name, fail] of Object.entries(FAILURES)) {
  test(`${name} moves lifting to the CPU`, async ({ app, page, save }) => {
    const path = await save('village.tif', village.pixels);
    const onCpu = await lifted({ app, page }, path, 'cpu');
    const failed = await lifted({ app, page }, path, 'software-gpu', `({${fail}})[${JSON.stringify(name)}]()`);
    expect(computeMismatchFraction(failed.picture, onCpu.picture, 0)).toBe(0);
  });
}

test('the network finds the same buildings on WebGPU as on the CPU, in tiles that the shaders lifted', async ({
  app,
  page,
  save,
}) => {
  const path = await save('village.tif', village.pixels);
  const warnings = watchForFallback(page);
  const detectOn = async (device, name) => {
    await page.goto(`?device=${device}&model=fast`);
    await app.open(path);
    await app.button('Shadow settings').click();
    await app.button('Advanced').click();
    await page.getByLabel('Detect on the lifted picture').check();
    await app.detect();
    await expect(page.getByTestId('device')).toHaveText(name);
    return (await app.getFeatures()).sort((a, b) => a.properties.area_m2 - b.properties.area_m2);
  };
  const [onCpu, onGpu] = [await detectOn('cpu', /CPU/), await detectOn('software-gpu', /WebGPU/)];
  expect(warnings).toEqual([]);
  expect(onCpu.length).toBeGreaterThan(0);
  expect(onGpu.map(({ properties }) => properties.confidence)).toEqual(
    onCpu.map(({ properties }) => expect.closeTo(properties.confidence, 2)),
  );
  expect(Math.min(...computeBestIous(onCpu.map(getFeaturePolygon), onGpu))).toBeGreaterThan(0.99);
});

test('the self-check finds that an emulated adapter agrees with the CPU and is slower', async ({ app, page, save }) => {
  await page.goto('?device=software-gpu');
  await app.open(await save('village.tif', village.pixels));
  await app.button('Choose the model').click();
  await page.getByRole('menuitem', { name: 'Diagnostics' }).click();
  const cells = page.getByRole('row', { name: /^Detection/ }).getByRole('cell');
  await expect(cells.last()).toHaveText('CPU: the GPU is slower', { timeout: 200_000 });
  const [gpuMilliseconds, cpuMilliseconds, differencePercent] = (await cells.allInnerTexts()).map(Number.parseFloat);
  expect(gpuMilliseconds).toBeGreaterThan(cpuMilliseconds);
  expect(differencePercent).toBeLessThan(0.1);
  await expect(page.getByRole('row', { name: /^Shadow lifting/ })).toContainText(/ms.*ms.*0\.\d+%/);
});

test('after a device loss, detection finishes on every core of the CPU', async ({ app, page, save }) => {
  // Playwright cannot intercept a nested worker's own script, so the failure goes into a module that it imports.
  await page.context().route(/webgpu-predictor/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: `({${FAILURES['a lost device']}})['a lost device']();${await response.text()}`,
    });
  });
  await page.goto('?device=software-gpu&model=fast');
  // The image is two tiles wide.
  await app.open(await save('village.tif', generateVillage(1600, 384, 3).pixels));
  await expect(page.getByTestId('device')).toContainText('WebGPU');
  await app.detect();
  await expect(page.getByTestId('device')).toContainText(`CPU (ONNX Runtime × ${Math.min(2, availableParallelism())})`);
  await expect(app.count).toHaveText(/^[1-9]/);
});
