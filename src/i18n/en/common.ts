import { formatEnglishCount } from '../numbers.ts';

type Count = { count: number };

export const common = {
  'error.unexpected': ({ detail }: { detail: string }) => detail,

  'count.buildings': ({ count }: Count) => formatEnglishCount(count, 'building'),
  'count.homesteads': ({ count }: Count) => formatEnglishCount(count, 'homestead'),
  'count.points': ({ count }: Count) => formatEnglishCount(count, 'point'),
  'count.polygons': ({ count }: Count) => formatEnglishCount(count, 'polygon'),
  'count.suggestions': ({ count }: Count) => formatEnglishCount(count, 'suggestion'),
  'count.suspectedCases': ({ count }: Count) => formatEnglishCount(count, 'suspected case'),
  'count.validationTiles': ({ count }: Count) => formatEnglishCount(count, 'validation tile'),

  'name.building': () => 'building',
  'name.under construction': () => 'under construction',
  'name.owner': () => 'owner',
  'name.use': () => 'use',
  'name.storeys': () => 'storeys',
  'name.note': () => 'note',

  'status.suggested': () => 'suggested',
  'status.accepted': () => 'accepted',
  'status.rejected': () => 'rejected',
};
