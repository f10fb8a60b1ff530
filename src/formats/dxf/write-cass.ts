import { getMetresPerUnit } from '../../geo/crs.ts';
import { getInteriorPoint, getUnionBounds, type Point } from '../../geometry/polygon.ts';
import { loadCatalog } from '../../i18n/catalog.ts';
import { numberCorners } from '../../survey/corners.ts';
import { getRoleValue } from '../../survey/field-roles.ts';
import { type Feature, getClassName, isBuilding } from '../../survey/shape.ts';
import type { Writer } from '../vector/data.ts';
import { CASS_APPLICATION, CASS_LAYERS, GENERAL_BUILDING_CODE, PARCEL_CODE, STRUCTURE_CODES } from './cass-codes.ts';
import { type DxfEntity, encodeDrawing } from './drawing.ts';
import {
  addExtendedData,
  createCircle,
  createLabel,
  createOldPolyline,
  createPolyline,
  markAsHole,
} from './entities.ts';

const GBK = 936;
// Ground sizes of the symbols at a scale of 1:500.
const TEXT_HEIGHT_METRES = 1.2;
const CORNER_RADIUS_METRES = 0.5;

/** Buildings, parcels and numbered corners on the layers of South CASS, with its feature codes as extended data. */
export const writeCassDxf: Writer = async ({ crs, layers }) => {
  const unitsPerMetre = 1 / (getMetresPerUnit(crs) ?? 1);
  const createText = (layerName: string, text: string, position: Point, scale = 1) =>
    text ? [createLabel(layerName, text, position, scale * TEXT_HEIGHT_METRES * unitsPerMetre, GBK)] : [];
  const features = layers.flatMap(({ name, records }) =>
    records.flatMap(({ polygons, attributes }) =>
      polygons.map((polygon) => ({ polygon, attributes, layerName: name })),
    ),
  );
  const { parcels = [], buildings = [] } = Object.groupBy(features, (feature) =>
    isParcel(feature) ? 'parcels' : 'buildings',
  );

  const formatLabel = (await loadCatalog('zh-CN'))['sheet.buildingLabel'];
  const buildingEntities = buildings.flatMap((building) => {
    const isUnderConstruction = /^(under construction|在建)$/.test(getClassName(building));
    const structure = isUnderConstruction ? '建' : getRoleValue(building, 'structure');
    const storeys = getRoleValue(building, 'storeys');
    const code = STRUCTURE_CODES.get(formatLabel({ structure, storeys: '' })) ?? GENERAL_BUILDING_CODE;
    const [outer, ...holes] = building.polygon.map((ring) => createPolyline(CASS_LAYERS.buildings, ring));
    return [
      addExtendedData(outer, CASS_APPLICATION, Number(storeys) > 0 ? [code, Number(storeys)] : [code], GBK),
      ...holes.map(markAsHole),
      ...createText(CASS_LAYERS.labels, formatLabel({ structure, storeys }), getInteriorPoint(building.polygon)),
    ];
  });

  const corners = numberCorners(parcels.map(({ polygon }) => polygon));
  const parcelEntities = parcels.flatMap((parcel, index) => {
    const number = getRoleValue(parcel, 'code') || String(parcel.attributes.id ?? index + 1);
    const values = [PARCEL_CODE, number, getRoleValue(parcel, 'owner'), getRoleValue(parcel, 'landUse')];
    return corners[index].flatMap((ring, ringIndex): DxfEntity[] => {
      const [polyline, ...vertices] = createOldPolyline(
        CASS_LAYERS.parcels,
        ring.map(({ position }) => position),
      );
      return [
        ringIndex > 0 ? markAsHole(polyline) : addExtendedData(polyline, CASS_APPLICATION, values, GBK),
        ...vertices,
      ];
    });
  });
  const radius = CORNER_RADIUS_METRES * unitsPerMetre;
  const cornerEntities = [...new Map(corners.flat(2).map(({ name, position }) => [name, position]))].flatMap(
    ([name, [x, y]]) => [
      createCircle(CASS_LAYERS.corners, [x, y], radius),
      ...createText(CASS_LAYERS.corners, name, [x + 2.5 * radius, y + 2 * radius], 0.6),
    ],
  );

  const entities = [...buildingEntities, ...parcelEntities, ...cornerEntities];
  const bounds = getUnionBounds(features.map(({ polygon }) => polygon));
  return [{ suffix: '.cass.dxf', content: encodeDrawing({ entities, bounds, codePage: GBK, crs }) }];
};

/** A polygon without a class is a parcel if its layer or its parcel code says so. */
const isParcel = (feature: Feature & { layerName: string }) =>
  getClassName(feature)
    ? !isBuilding(feature)
    : /^(parcels?|homesteads?|jzd|zd|宗地|宅基地)$/i.test(feature.layerName) ||
      (feature.layerName !== CASS_LAYERS.buildings && getRoleValue(feature, 'code') !== '');
