import type { DatasetTile } from '../../formats/dataset/dataset.ts';
import { VOID } from '../../formats/voc/palette.ts';
import type { DatasetState } from './dataset-slice.ts';

/** The tiles that pass the filters, by descending label error score and otherwise in the dataset's order. */
export function listVisibleTiles({
  session,
  tileId,
  filter,
  records,
  tileLabels,
  tileErrors,
}: DatasetState): DatasetTile[] {
  const { split, label, state } = filter;
  const hasLabel = (id: string) => {
    const correction = records.get(id)?.correction;
    if (!correction) return tileLabels.get(id)?.includes(label as number);
    return label === VOID ? correction.voidPolygons.length > 0 : correction.objects.some((one) => one.label === label);
  };
  // The open tile stays listed when checking it changes its state, so that “next” continues from it.
  const hasState = (id: string) =>
    id === tileId ||
    (state === 'edited' ? records.get(id)?.correction : Boolean(records.get(id)?.isChecked) === (state === 'checked'));
  const tiles = (session?.tiles ?? []).filter(
    ({ id, splits }) => (!split || splits.includes(split)) && (!label || hasLabel(id)) && (!state || hasState(id)),
  );
  const getScore = ({ id }: DatasetTile) => tileErrors.get(id)?.score ?? -1;
  return tileErrors.size > 0 ? tiles.sort((a, b) => getScore(b) - getScore(a)) : tiles;
}
