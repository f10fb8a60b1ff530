import type { SurveyContent } from '../content.ts';
import { LAYER_NAMES } from '../shape.ts';
import { getVersion } from '../versions.ts';
import { advanceVersion } from './candidates.ts';
import { getUnderlyingStatus, isUserDeleted } from './conflicts.ts';
import type { ShapeGroup } from './match.ts';
import type { GroupResult } from './overlaps.ts';

/**
 * Renumbers each shape whose number another input gave to a different shape. An existing shape keeps its number before an
 * imported one does, and an accepted shape before a suggestion. Duplicates within one input stay, because the user
 * typed them or they are parts of one feature.
 */
export function renumberCollisions(
  results: readonly GroupResult[],
  inputs: readonly SurveyContent[],
  isImported: (group: ShapeGroup) => boolean,
): Pick<SurveyContent, 'shapes' | 'lastNumbers'> {
  const lastNumbers = { buildings: 0, homesteads: 0 };
  for (const layer of LAYER_NAMES) lastNumbers[layer] = Math.max(...inputs.map((input) => input.lastNumbers[layer]));
  const getRank = ({ group, shape }: GroupResult) =>
    2 * Number(isImported(group)) + Number(getUnderlyingStatus(shape) === 'suggested');
  const holderInputs = new Map<string, Set<number>>();
  const newNumbers = new Map<string, number>();
  const shapes = results
    .toSorted((a, b) => getRank(a) - getRank(b) || a.shape.number - b.shape.number || a.shape.id - b.shape.id)
    .map(({ group, shape }) => {
      if (isUserDeleted(shape)) return shape;
      const key = `${shape.layer}/${shape.number}`;
      const copies = group.filter((copy) => copy.shape.number === shape.number && !isUserDeleted(copy.shape));
      const inputIndices = new Set(copies.map(({ inputIndex }) => inputIndex));
      if (!holderInputs.has(key)) holderInputs.set(key, inputIndices);
      else if (holderInputs.get(key)?.isDisjointFrom(inputIndices)) {
        const featureKey = `${key}/${shape.group ?? shape.id}`;
        const number = newNumbers.get(featureKey) ?? ++lastNumbers[shape.layer];
        newNumbers.set(featureKey, number);
        const version = advanceVersion(getVersion(shape.versions, 'number', shape.number));
        return { ...shape, number, versions: { ...shape.versions, number: version } };
      }
      return shape;
    });
  return { shapes, lastNumbers };
}
