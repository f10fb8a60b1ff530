import { intersect } from '../../geometry/overlay.ts';
import { createRectangle, getArea, getBounds } from '../../geometry/polygon.ts';
import { SQUARE_METRES_PER_MU } from '../../survey/features.ts';
import { getRoleValue } from '../../survey/field-roles.ts';
import type { Feature } from '../../survey/shape.ts';
import { DIRECTIONS, findNeighbours, type Parcel } from '../parcels.ts';
import { CornerTables } from './CornerTables.tsx';
import type { SheetContext, SheetRenderer } from './context.ts';
import { createMapLayout, MapFigure, Outlines } from './MapFigure.tsx';
import { addAreaLabel, addCornerLabels, addSideLabels, CORNER_RADIUS_MM } from './map-labels.ts';
import { CONTENT_WIDTH_MM, fitViewport, toPagePoint, toPagePolygon, type Viewport } from './viewport.ts';

const FRAME = { width: CONTENT_WIDTH_MM, height: 140 };
const LABEL_MARGIN_MM = 14;

export const renderParcelPlans = (context: SheetContext): SheetRenderer[] =>
  context.parcels.map((parcel) => () => renderParcelPlan(parcel, context));

/** One A4 page: the parcel's details, its plan at a round scale, and its corner table. */
async function renderParcelPlan(parcel: Parcel, context: SheetContext) {
  const { catalog, gridName } = context;
  const viewport = fitViewport(getBounds(parcel.polygon[0]), FRAME, LABEL_MARGIN_MM);
  const members = context.listMembers(parcel);
  const others = context.findParcels(viewport.bounds).filter((other) => other !== parcel);
  const otherBuildings = context.findBuildings(viewport.bounds).filter((building) => !members.includes(building));
  const isUnchecked = [parcel, ...members].some(({ attributes }) => attributes.status === 'suggested');
  return (
    <section className="sheet plan">
      <h1>{catalog['sheet.parcelPlan']()}</h1>
      <ParcelDetails parcel={parcel} context={context} />
      <MapFigure
        viewport={viewport}
        description={catalog['sheet.parcelPlan']()}
        basemapUrl={await context.renderBasemap?.(viewport)}
        labels={layOutLabels(viewport, parcel, members, others, context)}
      >
        <Outlines viewport={viewport} shapes={otherBuildings} className="other-building" />
        <Outlines viewport={viewport} shapes={members} className="building" />
        <Outlines viewport={viewport} shapes={others} className="other-parcel" />
        <Outlines viewport={viewport} shapes={[parcel]} className="parcel" />
        {parcel.corners.flat().map(({ name, position }) => {
          const [x, y] = toPagePoint(viewport, position);
          return <circle key={name} cx={x.toFixed(2)} cy={y.toFixed(2)} r={CORNER_RADIUS_MM} />;
        })}
      </MapFigure>
      <footer>
        <span>
          {catalog['sheet.grid']({ gridName })}
          {members.some(({ attributes }) => attributes.footprint_m2 === undefined) && (
            <div>{catalog['sheet.roofOutlines']()}</div>
          )}
          {isUnchecked && <strong>{catalog['sheet.unchecked']()}</strong>}
        </span>
        <span className="scale">{`1:${viewport.scale}`}</span>
        <span className="signatures">{catalog['sheet.signatures']()}</span>
      </footer>
      <CornerTables parcel={parcel} context={context} />
    </section>
  );
}

const describeParcel = (parcel: Parcel) => getRoleValue(parcel, 'owner') || parcel.name;

function ParcelDetails({ parcel, context }: { parcel: Parcel; context: SheetContext }) {
  const { catalog } = context;
  const area = getArea(parcel.polygon);
  const builtArea = context.getBuiltArea(parcel);
  const neighbours = findNeighbours(parcel, context.findParcels);
  const details = [
    [catalog['sheet.parcel'](), parcel.name],
    [catalog['sheet.owner'](), getRoleValue(parcel, 'owner')],
    [catalog['sheet.area'](), catalog['sheet.areaWithMu']({ area, mu: area / SQUARE_METRES_PER_MU })],
    [catalog['sheet.builtArea'](), builtArea > 0 ? `${builtArea.toFixed(2)} m²` : ''],
    [catalog['sheet.village'](), context.title],
    [catalog['sheet.address'](), getRoleValue(parcel, 'address')],
    ...DIRECTIONS.map((direction) => [
      catalog[`sheet.${direction}`](),
      getRoleValue(parcel, direction) || neighbours[direction].map(describeParcel).join(', '),
    ]),
  ];
  return (
    <dl>
      {details.map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function layOutLabels(
  viewport: Viewport,
  parcel: Parcel,
  members: Feature[],
  others: Parcel[],
  { catalog }: SheetContext,
) {
  const layout = createMapLayout(viewport);
  const toPage = ({ polygon }: Feature) => toPagePolygon(viewport, polygon);
  layout.avoidEdges(toPage(parcel));
  for (const [x, y] of toPage(parcel).flat()) {
    layout.addObstacle(
      createRectangle(x - CORNER_RADIUS_MM, y - CORNER_RADIUS_MM, 2 * CORNER_RADIUS_MM, 2 * CORNER_RADIUS_MM),
    );
  }
  for (const ring of parcel.corners) addCornerLabels(layout, viewport, ring);
  for (const ring of parcel.corners) addSideLabels(layout, viewport, ring);
  for (const feature of [...members, ...others]) layout.avoidEdges(toPage(feature));
  for (const building of members) {
    const kind = catalog['sheet.buildingLabel']({
      structure: getRoleValue(building, 'structure'),
      storeys: getRoleValue(building, 'storeys'),
    });
    const lines = [kind, `${getArea(building.polygon).toFixed(2)} m²`].filter(Boolean);
    addAreaLabel(layout, toPage(building), { lines, fontSize: 2.6 }, true);
  }
  // Cadastral plans show only the last seven characters of a 19-character parcel code.
  const lines = [parcel.name.length === 19 ? parcel.name.slice(-7) : parcel.name, getRoleValue(parcel, 'landUse')];
  addAreaLabel(layout, toPage(parcel), { lines: lines.filter(Boolean), fontSize: 3.4, className: 'subject' });
  for (const other of others) {
    const [visiblePart] = intersect([toPage(other)], [[createRectangle(0, 0, viewport.width, viewport.height)]]);
    if (visiblePart)
      addAreaLabel(layout, visiblePart, { lines: [describeParcel(other)], fontSize: 3, className: 'neighbour' });
  }
  return layout.labels;
}
