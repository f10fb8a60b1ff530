import { expect, test } from 'vitest';
import { createGeoreference } from '../geo/georeference.ts';
import { createBuilding, createSource, ORIGIN } from './deliverables.fixture.ts';
import { exportFeatures } from './export.ts';

test.each([
  [['shed', 'barn'], undefined, ['building', 'shed', 'barn']],
  [
    ['shed', 'barn'],
    ['building', 'under construction', 'shed', 'barn'],
    ['building', 'shed', 'barn'],
  ],
  [['barn'], ['building', 'under construction', 'shed', 'barn'], ['building', 'shed', 'barn']],
  [['shed', 'under construction'], undefined, ['building', 'under construction', 'shed']],
])('a mask of the classes %j, with %j declared, numbers %j', async (usedNames, classNames, expected) => {
  const source = createSource(...usedNames.map((name, index) => createBuilding(6 * index, 0, 5, 5, { class: name })));
  const size = { width: 32, height: 32 };
  const placement = createGeoreference(size, [ORIGIN[0], 1, 0, ORIGIN[1] + 32, 0, -1], source.crs);
  const image = { name: 'a.tif', ...size, placement };
  const { warnings } = await exportFeatures({ source: { ...source, classNames }, fileName: 'mask.tif', image });
  expect(warnings).toEqual([{ code: 'export.maskValues', parameters: { classNames: expected } }]);
});
