// Reads the cases of test_crs.py from standard input, and prints where Rooftrace locates each one.

import { json } from 'node:stream/consumers';
import { fromArrayBuffer } from 'geotiff';
import { createReprojection, getUnshiftedDatum, LON_LAT } from '../src/geo/crs.ts';
import { tryParseCrs } from '../src/geo/crs-text.ts';
import { parseTiffCrs } from '../src/geo/tiff-crs.ts';
import { createTransformer } from '../src/geo/transformer.ts';

function locate(crs, position) {
  const lonLat = createReprojection(crs, LON_LAT, getUnshiftedDatum)(position);
  try {
    return { lonLat, wgs84: createTransformer(crs, LON_LAT, position)(position) };
  } catch (error) {
    if (error.code !== 'crs.datumShiftRequired') throw error;
    return { lonLat };
  }
}

async function readTiffCrs(base64) {
  const image = await (await fromArrayBuffer(Uint8Array.fromBase64(base64).buffer)).getImage();
  return parseTiffCrs(image.getGeoKeys() ?? {});
}

const results = [];
for (const { position, geotiffs, texts } of await json(process.stdin)) {
  const systems = Object.entries(texts).map(([encoding, text]) => [encoding, text && tryParseCrs(text)]);
  for (const [encoding, base64] of Object.entries(geotiffs)) systems.push([encoding, await readTiffCrs(base64)]);
  results.push(
    Object.fromEntries(systems.filter(([, crs]) => crs).map(([name, crs]) => [name, locate(crs, position)])),
  );
}
console.log(JSON.stringify(results));
