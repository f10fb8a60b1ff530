import type { Corner } from '../../survey/corners.ts';
import type { Parcel } from '../parcels.ts';
import type { SheetContext } from './context.ts';

/** Two tables with this many sides fit side by side under a plan. */
const MAX_SIDES_PER_TABLE = 15;

/** Each table ends with the corner that starts the next, and a ring's last table with its first corner. */
function splitRing(ring: readonly Corner[]): Corner[][] {
  const tableCount = Math.ceil(ring.length / MAX_SIDES_PER_TABLE);
  const sideCount = Math.ceil(ring.length / tableCount);
  return Array.from({ length: tableCount }, (_, index) =>
    [...ring, ring[0]].slice(index * sideCount, (index + 1) * sideCount + 1),
  );
}

export function CornerTables({ parcel, context: { catalog, toGrid } }: { parcel: Parcel; context: SheetContext }) {
  return (
    <div className="corner-tables">
      {parcel.corners.flatMap(splitRing).map((corners) => (
        <table key={corners[0].name}>
          <caption>{catalog['sheet.cornerTable']({ parcel: parcel.name })}</caption>
          <thead>
            <tr>
              <th>{catalog['sheet.corner']()}</th>
              <th>{catalog['sheet.northing']()}</th>
              <th>{catalog['sheet.easting']()}</th>
              <th>{catalog['sheet.sideLength']()}</th>
            </tr>
          </thead>
          <tbody>
            {[...corners.entries()].map(([index, { name, position, sideLength }]) => (
              <tr key={index}>
                <td>{name}</td>
                <td>{toGrid(position)[1].toFixed(3)}</td>
                <td>{toGrid(position)[0].toFixed(3)}</td>
                <td className="between-rows">{index < corners.length - 1 && <span>{sideLength.toFixed(2)}</span>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
