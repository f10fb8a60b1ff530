import { createMessage } from '../../i18n/catalog.ts';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { type ByteSource, readAll } from '../../platform/files.ts';
import { findDescendants, getChildText, parseXml } from '../../platform/xml.ts';
import type { ReadContext } from '../format.ts';
import { findEncoding, readXmlChunks } from '../text.ts';
import type { RawLayer } from '../vector/data.ts';
import { parseDeclaredCrs } from '../vector/declared-crs.ts';
import { splitRecords } from '../vector/records.ts';
import { openSidecar } from '../vector/sidecars.ts';
import { decodeDbf } from './decode-dbf.ts';
import { decodeShp } from './decode-shp.ts';

export async function readShapefile(shp: ByteSource, context: ReadContext): Promise<RawLayer[]> {
  const name = shp.name.slice(0, -'.shp'.length);
  const [shx, dbf, prj, cpg, metadata] = await Promise.all(
    ['.shx', '.dbf', '.prj', '.cpg', '.shp.xml'].map((extension) => openSidecar(context, name + extension)),
  );
  if (!dbf) throw new RooftraceError('shapefile.missingDbf', { fileName: shp.name });
  const shapes = await wrapErrors('shapefile.invalidShp', { fileName: shp.name }, async () =>
    decodeShp(shp.name, await readAll(shp), shx && (await readAll(shx))),
  );
  const encoding = context.encoding ?? findEncoding(await readKeywords(cpg));
  const { columns, rows, binaryFields } = decodeDbf(
    dbf.name,
    await readAll(dbf),
    encoding,
    await readAliases(metadata),
  );
  if (rows.length !== shapes.length)
    throw new RooftraceError('shapefile.countMismatch', {
      fileName: dbf.name,
      rowCount: rows.length,
      shapeCount: shapes.length,
    });
  const records = rows.flatMap((attributes, i) => (attributes ? [{ polygons: shapes[i], attributes }] : []));
  const wkt = await readKeywords(prj);
  return [
    {
      name,
      crs: prj && wkt ? parseDeclaredCrs(prj.name, wkt, context) : 'unknown',
      warnings: binaryFields.map((fieldName) =>
        createMessage('vector.binaryFieldSkipped', { fileName: dbf.name, fieldName }),
      ),
      ...splitRecords(records, columns),
    },
  ];
}

/** Only the ASCII keywords and numbers of a .prj or a .cpg matter, so other bytes are not an error. */
const readKeywords = async (file?: ByteSource) => (file ? new TextDecoder().decode(await readAll(file)).trim() : '');

/** The full name of each field whose name is a truncation of its ArcGIS alias. */
async function readAliases(metadata?: ByteSource): Promise<Map<string, string>> {
  if (!metadata) return new Map();
  const root = await wrapErrors('shapefile.invalidMetadata', { fileName: metadata.name }, async () =>
    parseXml((await Array.fromAsync(readXmlChunks(metadata))).join('')),
  );
  const aliases = findDescendants(root, 'attr').map(
    (field) => [getChildText(field, 'attrlabl') ?? '', getChildText(field, 'attalias') ?? ''] as const,
  );
  return new Map(aliases.filter(([shortName, alias]) => alias.startsWith(shortName.replace(/_\d+$/, ''))));
}
