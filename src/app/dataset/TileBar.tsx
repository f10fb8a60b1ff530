import { Text } from '@mantine/core';
import { useMemo } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { formatNumber, t } from '../language/translate.ts';
import { COLOURS } from '../map/colours.ts';
import { useMapView } from '../map/map-view-context.ts';
import { type OverlayOutline, useOutlineOverlay } from '../map/use-outline-overlay.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { DATASET_COMMANDS } from './dataset-commands.ts';
import { useDatasetSlice } from './dataset-slice.ts';
import { ERROR_KIND_LABELS } from './error-labels.ts';
import { getLabelFixes, useFixSlice } from './fix-slice.ts';

/** The actions on a dataset's open tile. */
export function TileBar() {
  const tileId = useDatasetSlice((state) => state.tileId);
  const isChecked = useDatasetSlice(({ records }) => records.get(tileId ?? '')?.isChecked);
  if (tileId === undefined) return null;
  return (
    <section className="review-bar" aria-label={t`Open tile`}>
      <SidebarSection>
        <Text size="sm" fw={600} truncate data-testid="tile-id">
          {tileId}
        </Text>
        <LabelErrors tileId={tileId} />
        <CommandButton command={DATASET_COMMANDS.toggleChecked} variant={isChecked ? 'default' : 'filled'}>
          {isChecked ? t`Remove the checked mark` : t`Checked, next tile`}
        </CommandButton>
        <div className="action-grid">
          <CommandButton command={DATASET_COMMANDS.previous}>{t`Back`}</CommandButton>
          <CommandButton command={DATASET_COMMANDS.next}>{t`Next`}</CommandButton>
          <CommandButton command={DATASET_COMMANDS.findErrors} miw="100%" />
          <CommandButton command={DATASET_COMMANDS.revert} />
        </div>
      </SidebarSection>
    </section>
  );
}

function LabelErrors({ tileId }: { tileId: string }) {
  const { workspace } = useMapView();
  const errors = useDatasetSlice(({ tileErrors }) => tileErrors.get(tileId)?.errors);
  const correction = useDatasetSlice(({ records }) => records.get(tileId)?.correction);
  const { skipCount } = useFixSlice();
  // The dependencies are the state that `getLabelFixes` reads.
  const { fixes, index, current } = useMemo(() => getLabelFixes(workspace), [workspace, errors, correction, skipCount]);
  const outlines = useMemo(
    (): OverlayOutline[] => [
      ...(current?.shape ? [{ polygon: current.shape.polygon, colour: COLOURS.alarm, lineWidth: 3 }] : []),
      ...(current?.prediction
        ? [{ polygon: current.prediction, colour: COLOURS.suggested, lineWidth: 3, isDashed: true }]
        : []),
    ],
    [current],
  );
  useOutlineOverlay(outlines);
  if (!current) return errors && <Text size="sm">{t`The model sees no label error here.`}</Text>;
  return (
    <>
      <Text size="sm" className="figures">
        {t`${ERROR_KIND_LABELS[current.kind]}: error ${formatNumber(index + 1)} of ${formatNumber(fixes.length)}`}
      </Text>
      <CommandButton command={DATASET_COMMANDS.takeOutline}>
        {current.kind === 'false' ? t`Delete the label` : DATASET_COMMANDS.takeOutline.label}
      </CommandButton>
      <CommandButton command={DATASET_COMMANDS.skipError} />
    </>
  );
}
