import { computeSum } from '../../geometry/numbers.ts';
import { type Bounds, getArea, mapPoints, type Polygon } from '../../geometry/polygon.ts';
import { type Catalog, formatName, type Language, loadCatalog } from '../../i18n/catalog.ts';
import { formatNumber } from '../../i18n/numbers.ts';
import { SQUARE_METRES_PER_MU } from '../../survey/features.ts';
import { type Feature, getClassName, isBuilding } from '../../survey/shape.ts';
import { formatSvgPath, renderHtmlPage, Table } from './page.tsx';

interface SummaryData {
  readonly title: string;
  readonly language: Language;
  /** In metres, with north up. */
  readonly features: readonly Feature[];
  readonly bounds: Bounds;
  /** An image of `bounds`. */
  readonly basemapUrl?: string;
}

const MAP_WIDTH = 1000;
const AREA_BIN_EDGES = [0, 25, 50, 100, 150, 200, 300, 500, Infinity];

function createRow(label: string, features: readonly Feature[]): string[] {
  const area = computeSum(features.map(({ polygon }) => getArea(polygon)));
  const meanArea = area / (features.length || 1);
  return [
    label,
    formatNumber(features.length),
    formatNumber(area),
    formatNumber(area / SQUARE_METRES_PER_MU, 2),
    formatNumber(meanArea, 1),
  ];
}

/** One printable page: the map, counts and areas by class, and a histogram of building areas. */
export async function renderSummaryPage(summary: SummaryData): Promise<string> {
  const catalog = await loadCatalog(summary.language);
  const homesteads = summary.features.filter((feature) => !isBuilding(feature));
  const buildings = summary.features.filter(isBuilding);
  const classRows = [...Map.groupBy(buildings, getClassName)].map(([name, members]) =>
    createRow(catalog['summary.class']({ name: formatName(name, catalog) }), members),
  );
  const uncheckedCount = buildings.filter(({ attributes }) => attributes.status === 'suggested').length;
  const hasFootprints = buildings.some(({ attributes }) => attributes.footprint_m2 !== undefined);
  return renderHtmlPage(
    summary.title,
    <>
      <SummaryMap {...summary} layers={[homesteads, buildings]} catalog={catalog} />
      <Table
        rows={[
          ['', ...(['count', 'area', 'areaMu', 'meanArea'] as const).map((column) => catalog[`summary.${column}`]())],
          createRow(catalog['summary.allBuildings'](), buildings),
          ...(classRows.length > 1 ? classRows : []),
          ...(homesteads.length > 0 ? [createRow(catalog['summary.homesteads'](), homesteads)] : []),
        ]}
      />
      <p>{catalog[hasFootprints ? 'summary.footprintNote' : 'summary.roofNote']()}</p>
      {uncheckedCount > 0 && <p>{catalog['summary.unchecked']({ count: uncheckedCount })}</p>}
      <h2>{catalog['summary.histogram']()}</h2>
      <AreaHistogram areas={buildings.map(({ polygon }) => getArea(polygon))} label={catalog['summary.histogram']()} />
    </>,
    summary.language,
  );
}

function SummaryMap({
  bounds,
  basemapUrl,
  layers,
  catalog,
}: SummaryData & { layers: readonly Feature[][]; catalog: Catalog }) {
  const { minX, minY, maxX, maxY } = bounds;
  const scale = MAP_WIDTH / (maxX - minX);
  const height = (maxY - minY) * scale;
  const toMap = (polygon: Polygon) => mapPoints(polygon, ([x, y]) => [(x - minX) * scale, (maxY - y) * scale]);
  const [homesteads, buildings] = layers.map((features) =>
    formatSvgPath(features.map(({ polygon }) => toMap(polygon))),
  );
  const barMetres = 10 ** Math.floor(Math.log10((maxX - minX) / 3));
  return (
    <svg
      viewBox={`0 0 ${MAP_WIDTH} ${height + 28}`}
      style={{ width: '100%', maxHeight: '135mm' }}
      role="img"
      aria-label={catalog['summary.map']()}
    >
      {basemapUrl && (
        <image href={basemapUrl} width={MAP_WIDTH} height={height} preserveAspectRatio="none" opacity={0.65} />
      )}
      <path d={homesteads} fill="none" stroke="#5f3dc4" fillRule="evenodd" />
      <path d={buildings} fill="#e03131" fillOpacity={0.6} stroke="#a61e1e" strokeWidth={0.5} fillRule="evenodd" />
      <path d={`M1 ${height + 12}v8h${barMetres * scale}v-8`} fill="none" stroke="black" />
      <text x={barMetres * scale + 8} y={height + 21} fontSize={14}>
        {catalog['summary.scaleBar']({ metres: barMetres })}
      </text>
    </svg>
  );
}

function AreaHistogram({ areas, label }: { areas: readonly number[]; label: string }) {
  const bins = AREA_BIN_EDGES.slice(1).map((upperEdge, index) => ({
    range: Number.isFinite(upperEdge) ? `${AREA_BIN_EDGES[index]}–${upperEdge}` : `≥ ${AREA_BIN_EDGES[index]}`,
    count: areas.filter((area) => area >= AREA_BIN_EDGES[index] && area < upperEdge).length,
  }));
  const scale = 110 / Math.max(1, ...bins.map(({ count }) => count));
  return (
    <svg width={80 * bins.length} viewBox={`0 0 ${80 * bins.length} 150`} role="img" aria-label={label}>
      {bins.map(({ range, count }, index) => (
        <g key={range} transform={`translate(${80 * index + 40} 130)`} textAnchor="middle">
          <rect x={-32} y={-count * scale} width={64} height={count * scale} fill="#1971c2" />
          <text y={-count * scale - 5}>{formatNumber(count)}</text>
          <text y={16}>{range}</text>
        </g>
      ))}
    </svg>
  );
}
