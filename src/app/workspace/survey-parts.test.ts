import { expect, test } from 'vitest';
import { restoreContent } from './survey-parts.ts';

const polygon = [
  [
    [1, 1],
    [9, 1],
    [9, 7],
  ],
];

test.each([
  ['a corrected georeference leaves surveyed data in place', 500, 0],
  ['a first georeference moves everything', 0, 10],
])('%s', (_, originX, surveyedShift) => {
  const parts = [
    [['buildings', 0], [{ polygon }]],
    [['settings', 'points'], [{ name: 'P1', at: [1, 1] }]],
    [['settings', 'references'], [{ name: 'parcels', features: [{ polygon }] }]],
  ];
  const { shapes, settings } = restoreContent(
    { record: { pixelToCrs: [originX, 1, 0, 0, 0, -1] }, parts },
    { placement: { pixelToCrs: [originX + 10, 1, 0, 0, 0, -1] } },
  );
  const positions = [shapes[0].polygon[0][0], settings.points[0].at, settings.references[0].features[0].polygon[0][0]];
  expect(positions.map(([x]) => x)).toEqual([11, 1 + surveyedShift, 1 + surveyedShift]);
});
