import { Menu } from '@mantine/core';
import { Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { transformPoint } from '../../geo/affine.ts';
import type { Point } from '../../geometry/polygon.ts';
import { findShapeAt } from '../../survey/queries.ts';
import { CommandMenuItem } from '../commands/CommandButton.tsx';
import { isCommandEnabled } from '../commands/command.ts';
import { EDIT_COMMANDS } from '../edit/edit-commands.ts';
import { getSelectedShapes, selectShapes, useSelectionSlice } from '../edit/selection.ts';
import { SELECTION_COMMANDS } from '../edit/selection-commands.ts';
import { SURVEY_COMMANDS } from '../edit/survey-commands.ts';
import { useToolSlice } from '../edit/tool-slice.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import { listenForContextGesture } from './context-gesture.ts';
import { formatCoordinates } from './coordinates.ts';
import type { MapView } from './map-view.ts';
import { VIEW_COMMANDS } from './view-commands.ts';

const GENERAL_COMMANDS = [EDIT_COMMANDS.undo, SURVEY_COMMANDS.paste, EDIT_COMMANDS.selectAll, VIEW_COMMANDS.showAll];

/** Selects the shape at `coordinate`, unless it is part of the selection already. */
function selectShapeAt({ workspace: { survey } }: MapView, coordinate: Point): void {
  const shape = findShapeAt(survey, useSelectionSlice.getState().layer, transformPoint(survey.crsToGround, coordinate));
  if (!shape || !getSelectedShapes(survey).includes(shape)) selectShapes(shape ? [shape] : []);
}

export function ContextMenu({ mapView }: { mapView: MapView }) {
  const [target, setTarget] = useState<{ pixel: number[]; coordinate: Point }>();
  useEffect(() => {
    const { map } = mapView;
    return listenForContextGesture(map.getViewport() as HTMLElement, (event) => {
      const { toolId, isDrawing } = useToolSlice.getState();
      // A finger or a pen that rests while it draws has not asked for a menu.
      if (isDrawing || (event.button === 0 && toolId !== 'select')) return;
      const [x, y] = map.getEventCoordinate(event);
      selectShapeAt(mapView, [x, y]);
      setTarget({ pixel: map.getEventPixel(event), coordinate: [x, y] });
    });
  }, [mapView]);
  if (!target) return null;

  const selectionCommands = [...Object.values(SELECTION_COMMANDS), SURVEY_COMMANDS.copy].filter((command) =>
    isCommandEnabled(command, mapView),
  );
  const coordinates = formatCoordinates(mapView.workspace.image, target.coordinate);
  const [left, top] = target.pixel;
  return (
    <Menu
      key={`${target.pixel}`}
      opened
      onClose={() => setTarget(undefined)}
      clickOutsideEvents={['pointerdown']}
      position="bottom-start"
      offset={2}
      shadow="md"
    >
      <Menu.Target>
        <button type="button" className="menu-anchor" style={{ left, top }} tabIndex={-1} aria-label={t`Actions`} />
      </Menu.Target>
      <Menu.Dropdown miw={220}>
        {(selectionCommands.length > 0 ? selectionCommands : GENERAL_COMMANDS).map((command) => (
          <CommandMenuItem key={command.id} command={command} />
        ))}
        <Menu.Divider />
        <Menu.Item
          leftSection={<Copy size={16} />}
          onClick={() => runAndReportErrors(() => navigator.clipboard.writeText(coordinates))}
        >
          {t`Copy ${coordinates}`}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
