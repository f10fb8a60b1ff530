import { isLocalGrid } from '../../geo/crs.ts';
import { formatWkt } from '../../geo/wkt.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { formatXml } from '../../platform/xml.ts';
import type { Writer } from '../vector/data.ts';
import { getLayerSuffix } from '../vector/names.ts';
import { encodeDbf, loadDbfEncoder } from './encode-dbf.ts';
import { encodeShp } from './encode-shp.ts';

export const writeShapefile: Writer = async (data, { encoding = 'utf-8', onWarning }) => {
  const prj = isLocalGrid(data.crs) ? undefined : await formatWkt(data.crs);
  const encoder = await loadDbfEncoder(encoding);
  return data.layers.flatMap((layer) => {
    const { bytes, aliases } = encodeDbf(layer, encoder);
    for (const alias of aliases) onWarning?.(createMessage('shapefile.fieldNameTruncated', alias));
    const attr = aliases.map(({ shortName, fieldName }) => ({ attrlabl: shortName, attalias: fieldName }));
    const parts = {
      ...encodeShp(layer.records),
      '.dbf': bytes,
      '.cpg': encoder.codePageName,
      '.prj': prj,
      // ArcGIS's metadata is the only standard store for a field name of over ten bytes.
      '.shp.xml': attr.length > 0 ? formatXml({ metadata: { eainfo: { detailed: { attr } } } }) : undefined,
    };
    return Object.entries(parts).flatMap(([extension, content]) =>
      content ? [{ suffix: getLayerSuffix(data, layer, extension), content: new Blob([content]) }] : [],
    );
  });
};
