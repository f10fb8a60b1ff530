import { Progress } from '@mantine/core';
import { Cpu } from 'lucide-react';
import { unByKey } from 'ol/Observable.js';
import { useEffect, useState } from 'react';
import { useToolSlice } from './edit/tool-slice.ts';
import { TOOLS } from './edit/tools/index.ts';
import { useReadingSlice } from './imagery/reading-slice.ts';
import { formatTimeLeft, t, translateName } from './language/translate.ts';
import { formatCoordinates } from './map/coordinates.ts';
import type { MapView } from './map/map-view.ts';
import { useModelSlice } from './models/model-slice.ts';
import { SaveStatus } from './project/SaveStatus.tsx';
import { useSurvey } from './state/use-survey.ts';

export function StatusBar({ mapView }: { mapView: MapView }) {
  const { image, autosave, backup } = mapView.workspace;
  const tool = useToolSlice((state) => state.toolId);
  const count = useSurvey((survey) => survey.buildingCount);
  return (
    <footer className="status-bar">
      <span className="hint" title={TOOLS[tool].hint}>
        {TOOLS[tool].hint}
      </span>
      <Reading />
      {backup && <SaveStatus autosave={autosave} backup={backup} />}
      <span>
        <b data-testid="building-count">{count}</b> {count === 1 ? t`building` : t`buildings`}
      </span>
      <span>
        <Coordinates mapView={mapView} /> · {translateName(image.placement.crs.name)}
      </span>
      <Device />
    </footer>
  );
}

function Reading() {
  const reading = useReadingSlice((state) => state.reading);
  if (!reading) return null;
  const { progress, secondsLeft } = reading;
  return (
    <span>
      <Progress
        aria-label={t`Reading the image`}
        w={80}
        size="sm"
        value={(100 * progress.done) / progress.total}
        transitionDuration={0}
      />
      {t`Reading the image`}
      {secondsLeft !== undefined && `, ${formatTimeLeft(secondsLeft)}`}
    </span>
  );
}

/** Under the pointer, to a centimetre or better in whatever unit the CRS has. */
function Coordinates({ mapView: { map, workspace } }: { mapView: MapView }) {
  const [position, setPosition] = useState(map.getView().getCenter() ?? []);
  useEffect(() => {
    const key = map.on('pointermove', ({ coordinate }) => setPosition(coordinate));
    return () => unByKey(key);
  }, [map]);

  return <span data-testid="coordinates">{formatCoordinates(workspace.image, position)}</span>;
}

function Device() {
  const deviceName = useModelSlice((state) => state.deviceName);
  return (
    <span data-testid="device" className="optional" title={t`What detection runs on`}>
      <Cpu size={13} /> {deviceName}
    </span>
  );
}
