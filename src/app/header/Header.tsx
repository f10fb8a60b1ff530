import './header.css';
import { Badge, Text } from '@mantine/core';
import { getMetresPerPixel } from '../../raster/image-info.ts';
import { SAMPLE_NAME } from '../../sample/name.ts';
import { CommandIconButton } from '../commands/CommandButton.tsx';
import { DetailsPanel } from '../details/DetailsPanel.tsx';
import { formatNumber, t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { VIEW_COMMANDS } from '../map/view-commands.ts';
import { OpenMenu } from '../open/OpenMenu.tsx';
import { WorkflowSteps } from './WorkflowSteps.tsx';

export function Header({ mapView }: { mapView: MapView }) {
  const { image, imagery } = mapView.workspace;
  const centimetresPerPixel = Math.max(...getMetresPerPixel(image)) * 100;
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="Rooftrace" width={28} height={28} />
      </h1>
      <OpenMenu />
      <div className="image-name">
        <Text size="sm" fw={600} lh={1.3} title={image.name} truncate>
          {image.name}
        </Text>
        <Text size="xs" className="quiet" truncate>
          {t`${formatNumber(image.width)} × ${formatNumber(image.height)} pixels of ${centimetresPerPixel.toFixed(1)} cm`}
        </Text>
      </div>
      <DetailsPanel imagery={imagery} />
      {image.name === SAMPLE_NAME && (
        <Badge className="wide-only" variant="light" color="grape" flex="none">{t`Synthetic sample`}</Badge>
      )}
      <WorkflowSteps mapView={mapView} />
      <CommandIconButton command={VIEW_COMMANDS.search} />
    </header>
  );
}
