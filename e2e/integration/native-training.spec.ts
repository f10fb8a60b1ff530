import { createRequire } from 'node:module';
import { generateVillage } from '../../src/sample/village.ts';
import { createGeoJson } from '../support/editor.ts';
import { expect, test } from '../support/test.ts';

function isInstalled(packageName) {
  try {
    return Boolean(createRequire(import.meta.url).resolve(packageName));
  } catch {
    return false;
  }
}

test.skip(!isInstalled('@tensorflow/tfjs-node'), 'Install @tensorflow/tfjs-node, or add its directory to NODE_PATH.');

for (const network of ['resnet18-fpn', 'ff-dinov2']) {
  test(`${network} has the same losses on native TensorFlow as on WebAssembly`, async ({ save, rooftrace }) => {
    await save('village.tif', generateVillage(640, 640).pixels);
    await save('village.buildings.geojson', createGeoJson([20, 20, 20, 20]));
    const recipe = '--pretrained none --steps 3 --batch 1 --crop 32 --metres-per-pixel 1 --report-every 1 --rate 1e-4';
    const readLosses = async (device) => {
      const args = [
        'village.tif',
        '-o',
        'm.safetensors',
        '--network',
        network,
        '--device',
        device,
        ...recipe.split(' '),
      ];
      const { code, stderr } = await rooftrace('train', ...args);
      expect(code, stderr).toBe(0);
      return stderr.match(/(?<=loss )[\d.]+/g).map(Number);
    };
    const expected = await readLosses('wasm');
    expect(expected).toHaveLength(3);
    expect(await readLosses('native')).toEqual(expected.map((loss) => expect.closeTo(loss, 2)));
  });
}
