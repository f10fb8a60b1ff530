import { Option } from 'commander';
import { LANGUAGES } from '../i18n/catalog.ts';
import { createChoiceOption } from './options.ts';

export const IMAGE_HELP = 'a TIFF, JPEG or PNG with its sidecars, a directory of parts, or the URL of a COG';
export const VECTOR_HELP = 'a GeoPackage, Shapefile, GeoJSON, KML, LabelMe or project file, or a GeoTIFF mask';
export const DATA_HELP = 'scenes (NAME.tif with NAME.buildings.geojson), directories of them, or VOC datasets';
export const MODEL_HELP = '"fast", "accurate", a model file, ONNX or a TensorFlow.js model.json';
export const VECTOR_OUTPUT_HELP =
  '.gpkg, .shp, .zip, .geojson, .kml, .dxf, .xlsx, .csv, a .tif mask or an .html summary';

export const createShadowsOption = (description = 'lift shadows before inference') =>
  createChoiceOption('--shadows <on|off>', description, ['on', 'off']).default('off');

export const createSplitOption = () => new Option('--split <name>', 'the VOC split to score').default('val');

export const createTrustAllOption = () =>
  new Option('--trust-all', 'use unchecked suggestions and unreviewed ground as labels too');

export const createLanguageOption = () =>
  createChoiceOption('--language <code>', 'of printable pages', LANGUAGES).default('en');

export const createHomesteadsOption = () =>
  new Option('--homesteads <vector>', 'the homesteads, if they are in a file of their own');

export const createCheckedOnlyOption = () => new Option('--checked-only', 'leave out unchecked suggestions');
