import type { TrustedLabels } from '../../formats/dataset/trusted-labels.ts';
import { VOID } from '../../formats/voc/palette.ts';
import { invertAffine, type Position, transformPoint, transformRings } from '../../geo/affine.ts';
import { type Bounds, getBounds, type Polygon } from '../../geometry/polygon.ts';
import { indexPolygons, indexShapes } from '../../geometry/polygon-index.ts';
import { createMask, fillPolygon, type Mask } from '../../geometry/rasterise.ts';
import type { Pixels } from '../../platform/pixels.ts';
import { getMetresPerPixel } from '../../raster/image-info.ts';
import { createMemoryLevel } from '../../raster/level.ts';
import type { Orthophoto } from '../../raster/orthophoto.ts';
import { buildPyramid, type Pyramid } from '../../raster/pyramid.ts';
import { type Grid, getBoundsInImage, getImageToGrid } from '../../raster/window.ts';
import type { ShadowLifter } from '../../shadow/lifter.ts';
import { getClassName, isBuilding } from '../../survey/shape.ts';
import { hasPartyWalls } from './party-walls.ts';

/** In `data`, 0 is background and `VOID` is unlabelled. Other values are buildings, and differ between instances. */
export interface Labels extends Mask {
  /** The class index of each building pixel. */
  readonly classes: Uint8Array;
  /** A teacher's probabilities from 0 to 1, one array for each output that it predicts. They replace the targets. */
  readonly probabilities?: readonly Float32Array[];
  /** Touching roofs are not separated, so the labels say nothing about edges inside a building. */
  readonly joinsRoofs?: boolean;
}

/** An image with its labels. */
export interface Example {
  readonly image: Pyramid;
  readonly metresPerPixel: Position;
  /** The bounds of the labelled areas in image pixels, if they do not cover the image. */
  readonly labelledBounds?: readonly Bounds[];
  /** Lifts shadows in the given fraction of crops. */
  readonly lifting?: { readonly lifter: ShadowLifter; readonly probability: number };
  /** Whether the labels are known to separate touching roofs. */
  readonly separatesRoofs: boolean;
  rasterizeLabels(grid: Grid): Labels;
}

/** The images of one scene or collection. Training samples from each dataset, however small. */
export type Dataset = readonly Example[];

export interface SceneLabels {
  /** Every building in the labelled areas. */
  readonly buildings: readonly { readonly polygon: Polygon; readonly classIndex: number }[];
  /** The labelled areas, if they do not cover the image. */
  readonly trusted?: readonly Polygon[];
  /** Areas that training must not use, such as the footprints of validation scenes. */
  readonly withheld?: readonly Polygon[];
}

/** A class that the model does not have counts as its first class. */
export const getClassIndex = (classes: readonly string[], name: string) => Math.max(0, classes.indexOf(name));

export function getSceneLabels({ features, trusted, unknown }: TrustedLabels, classes: readonly string[]): SceneLabels {
  const buildings = features
    .filter(isBuilding)
    .map((feature) => ({ polygon: feature.polygon, classIndex: getClassIndex(classes, getClassName(feature)) }));
  return { buildings, trusted, withheld: unknown };
}

/** Polygons are in the image's CRS. */
export function createSceneExample(image: Orthophoto, { buildings, trusted, withheld = [] }: SceneLabels): Example {
  const toPixels = transformRings.bind(null, invertAffine(image.placement.pixelToCrs));
  const searchBuildings = indexShapes(
    buildings.map((building) => ({ ...building, polygon: toPixels(building.polygon) })),
  );
  const searchWithheld = indexPolygons(withheld.map(toPixels));
  const labelledAreas = trusted?.map(toPixels);
  const searchLabelled = labelledAreas && indexPolygons(labelledAreas);
  return {
    image,
    labelledBounds: labelledAreas?.map(([outer]) => getBounds(outer)),
    metresPerPixel: getMetresPerPixel(image),
    separatesRoofs: hasPartyWalls(buildings.map(({ polygon }) => transformRings(image.placement.crsToGround, polygon))),
    rasterizeLabels(grid) {
      const objects = createMask(grid.width, grid.height);
      const classes = createMask(grid.width, grid.height);
      const toGrid = transformRings.bind(null, getImageToGrid(grid));
      const bounds = getBoundsInImage(grid);
      searchBuildings(bounds).forEach(({ polygon, classIndex }, i) => {
        const rings = toGrid(polygon);
        fillPolygon(objects, rings, 1 + (i % (VOID - 1)));
        if (classIndex) fillPolygon(classes, rings, classIndex);
      });
      for (const polygon of searchWithheld(bounds)) fillPolygon(objects, toGrid(polygon), VOID);
      if (searchLabelled) {
        const labelled = createMask(grid.width, grid.height);
        for (const polygon of searchLabelled(bounds)) fillPolygon(labelled, toGrid(polygon), 1);
        for (let i = 0; i < labelled.data.length; i++) if (labelled.data[i] === 0) objects.data[i] = VOID;
      }
      return { ...objects, classes: classes.data };
    },
  };
}

export function createTileExample(pixels: Pixels, labels: Labels, metres: number): Example {
  return {
    image: buildPyramid(createMemoryLevel(pixels)),
    metresPerPixel: [metres, metres],
    separatesRoofs: !labels.joinsRoofs,
    rasterizeLabels({ width, height, toImage }) {
      const [data, classes] = [new Uint8Array(width * height).fill(VOID), new Uint8Array(width * height)];
      for (let row = 0, out = 0; row < height; row++) {
        for (let column = 0; column < width; column++, out++) {
          const [x, y] = transformPoint(toImage, [column + 0.5, row + 0.5]);
          if (x < 0 || y < 0 || x >= labels.width || y >= labels.height) continue;
          data[out] = labels.data[(y | 0) * labels.width + (x | 0)];
          classes[out] = labels.classes[(y | 0) * labels.width + (x | 0)];
        }
      }
      return { width, height, data, classes };
    },
  };
}
