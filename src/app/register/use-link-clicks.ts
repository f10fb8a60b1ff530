import type MapBrowserEvent from 'ol/MapBrowserEvent.js';
import { useEffect } from 'react';
import { transformPoint } from '../../geo/affine.ts';
import { findHomestead } from '../../survey/homesteads.ts';
import { findShapeAt } from '../../survey/queries.ts';
import { useToolSlice } from '../edit/tool-slice.ts';
import type { MapView } from '../map/map-view.ts';
import { linkRow } from './register-actions.ts';
import { setActiveRow, useRegisterSlice } from './register-slice.ts';

/** While the register is shown, a click with the select tool links the active row to the homestead under it. */
export function useLinkClicks(mapView: MapView): void {
  useEffect(() => {
    const { map, workspace } = mapView;
    const { survey } = workspace;
    const handleClick = ({ coordinate: [x, y], originalEvent }: MapBrowserEvent) => {
      const { activeRowIndex } = useRegisterSlice.getState();
      if (activeRowIndex === undefined || useToolSlice.getState().toolId !== 'select') return;
      if (mapView.isPanning(originalEvent)) return;
      const position = transformPoint(survey.crsToGround, [x, y]);
      const building = findShapeAt(survey, 'buildings', position);
      const homestead = findShapeAt(survey, 'homesteads', position) ?? (building && findHomestead(survey, building));
      if (homestead) linkRow(workspace, activeRowIndex, homestead);
    };
    // A double click gives one `dblclick` after one `click`, so it links one row.
    map.on('click', handleClick);
    return () => {
      map.un('click', handleClick);
      setActiveRow(undefined);
    };
  }, [mapView]);
}
