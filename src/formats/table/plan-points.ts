import { transformPoint } from '../../geo/affine.ts';
import type { DatumShift } from '../../geo/transformer.ts';
import { getDistance, type Point } from '../../geometry/polygon.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { parseCoordinate } from './parse-coordinate.ts';
import { findHeader, findNameColumn, resolveColumn, scoreHeaders } from './point-columns.ts';
import { createPointReader, listNumberReadings, type PointChoices, type PointReading } from './point-reading.ts';
import type { Table } from './table.ts';

export interface PointPlan {
  readonly reading: PointReading;
  /** The headers, or the columns' numbers. */
  readonly columnNames: readonly string[];
  readonly firstRowIndex: number;
  /** Says which columns were guessed. */
  readonly warnings: readonly Message[];
  /** Set if other columns fit equally well and give other positions. */
  readonly ambiguity?: Message;
}

const MAX_ROW_COUNT = 100_000;
const SAMPLE_ROW_COUNT = 200;
const MAX_AGREEMENT_METRES = 2;

/** Completes `choices` with the columns and the interpretation that put the most points on the image. */
export function planPoints(
  fileName: string,
  { rows }: Table,
  image: ImageInfo,
  choices: PointChoices & { readonly shift?: DatumShift },
): PointPlan {
  if (rows.length > MAX_ROW_COUNT)
    throw new RooftraceError('import.tooManyRows', { fileName, maxRowCount: MAX_ROW_COUNT });
  const { columnNames, firstRowIndex } = findHeader(rows);
  const [nameColumn, eastingColumn, northingColumn] = [
    choices.nameColumn,
    choices.eastingColumn,
    choices.northingColumn,
  ].map((column) => resolveColumn(fileName, columnNames, column));
  const dataRows = rows.slice(firstRowIndex);
  const sample = dataRows.filter((_, i) => i % Math.ceil(dataRows.length / SAMPLE_ROW_COUNT) === 0);
  const numericColumns = [...columnNames.keys()].filter((column) =>
    sample.some((row) => Number.isFinite(parseCoordinate(row[column]))),
  );
  // Unless chosen, coordinates are adjacent or have one column between them, as a hemisphere or a height may be.
  const isChosen = eastingColumn !== undefined || northingColumn !== undefined;
  const pairs = (eastingColumn === undefined ? numericColumns : [eastingColumn]).flatMap((easting) =>
    (northingColumn === undefined ? numericColumns : [northingColumn])
      .filter((northing) => northing !== easting && (isChosen || Math.abs(northing - easting) <= 2))
      .map((northing) => ({ eastingColumn: easting, northingColumn: northing })),
  );

  const candidates = pairs
    .flatMap((pair) => listNumberReadings(image, choices).map((numbers) => ({ ...numbers, ...pair })))
    .map((reading) => {
      // A datum shift can move points off a small image, so the guess uses the user's, if there is one.
      const positions = sample.map(createPointReader(image, reading, choices.shift ?? [0, 0, 0]));
      return { reading, positions, rank: rankReading(reading, positions, columnNames, isChosen) };
    })
    .sort((a, b) => b.rank - a.rank);

  const [best] = candidates;
  const fallback = { eastingColumn: eastingColumn ?? 0, northingColumn: northingColumn ?? 1, fileCrs: choices.fileCrs };
  const coordinates =
    best?.rank > 0
      ? best.reading
      : {
          ...fallback,
          ...findPlausiblePair(
            candidates.map(({ reading }) => reading),
            columnNames,
          ),
        };
  const reading = { ...coordinates, nameColumn: nameColumn ?? findNameColumn(columnNames, sample, coordinates) };
  const describe = (pair: Omit<PointReading, 'nameColumn'>) =>
    `${columnNames[pair.eastingColumn]},${columnNames[pair.northingColumn]}${pair.angleFormat === 'packed' ? ' (dd.mmss)' : ''}`;
  const toGround = (position: Point) => transformPoint(image.placement.crsToGround, position);
  const disagrees = (position: Point | undefined, i: number) => {
    const other = best.positions[i];
    return position && other && getDistance(toGround(position), toGround(other)) > MAX_AGREEMENT_METRES;
  };
  const alternative = candidates.find(
    ({ rank, positions }) => rank > 0 && rank === best.rank && positions.some(disagrees),
  );
  return {
    reading,
    columnNames,
    firstRowIndex,
    warnings: isChosen ? [] : [createMessage('import.guessedColumns', { fileName, columns: describe(reading) })],
    ambiguity:
      alternative &&
      createMessage('import.ambiguousColumns', {
        fileName,
        first: describe(reading),
        second: describe(alternative.reading),
      }),
  };
}

/** By headers, then by varying coordinates, then by the count of points on the image, then by adjacency. 0 is no fit. */
function rankReading(
  { eastingColumn, northingColumn }: Omit<PointReading, 'nameColumn'>,
  positions: readonly (Point | undefined)[],
  columnNames: readonly string[],
  isChosen: boolean,
): number {
  const hits = positions.filter((position) => position !== undefined);
  // An RTK export repeats its base station's position in every row.
  const varyingAxisCount = [0, 1].filter(
    (axis) => hits.length === 1 || hits.some((hit) => hit[axis] !== hits[0][axis]),
  ).length;
  const headerScore = scoreHeaders(columnNames[eastingColumn], columnNames[northingColumn]);
  if (varyingAxisCount === 0 || headerScore < 0) return isChosen ? hits.length : 0;
  return (
    headerScore * 1e5 +
    varyingAxisCount * 1e4 +
    hits.length * 2 +
    Number(Math.abs(eastingColumn - northingColumn) === 1)
  );
}

/** Where nothing fits the image, the preview starts from the columns that are named as coordinates. */
const findPlausiblePair = <T extends Omit<PointReading, 'nameColumn'>>(
  readings: readonly T[],
  columnNames: readonly string[],
) =>
  readings.find(
    ({ eastingColumn, northingColumn }) => scoreHeaders(columnNames[eastingColumn], columnNames[northingColumn]) > 0,
  );
