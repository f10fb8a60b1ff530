import type { SheetContext } from './context.ts';
import { createMapLayout, MapFigure, Outlines } from './MapFigure.tsx';
import { addAreaLabel } from './map-labels.ts';
import type { MapSheet } from './map-series.ts';
import { toPagePolygon } from './viewport.ts';

/** A map of many parcels, in which the sheet's own are numbered in bold. */
export async function renderOverviewMap({ viewport, parcels }: MapSheet, context: SheetContext) {
  const layout = createMapLayout(viewport);
  for (const { polygon, number } of parcels) {
    addAreaLabel(
      layout,
      toPagePolygon(viewport, polygon),
      { lines: [number], fontSize: 3, className: 'subject' },
      true,
    );
  }
  const visibleParcels = context.findParcels(viewport.bounds);
  for (const { polygon, number } of new Set(visibleParcels).difference(new Set(parcels))) {
    addAreaLabel(layout, toPagePolygon(viewport, polygon), { lines: [number], fontSize: 2.6, className: 'neighbour' });
  }
  return (
    <>
      <MapFigure
        viewport={viewport}
        description={context.title}
        basemapUrl={await context.renderBasemap?.(viewport)}
        labels={layout.labels}
      >
        <Outlines viewport={viewport} shapes={context.findBuildings(viewport.bounds)} className="building" />
        <Outlines viewport={viewport} shapes={visibleParcels} className="other-parcel" />
        <Outlines viewport={viewport} shapes={parcels} className="parcel" />
      </MapFigure>
      <footer>
        <span>{context.catalog['sheet.grid']({ gridName: context.gridName })}</span>
        <span className="scale">{`1:${viewport.scale}`}</span>
      </footer>
    </>
  );
}
