import { composeAffines, createRotation, createTranslation, transformRings } from '../geo/affine.ts';
import { createRectangle, type Point, type Ring } from '../geometry/polygon.ts';
import { pickRandom, type Random, sampleUniform } from '../platform/random.ts';

export type Rgb = readonly [number, number, number];

/** Lengths are in metres from the image's top left, with y down. */
export interface House {
  readonly centre: Point;
  readonly angle: number;
  readonly length: number;
  readonly depth: number;
  readonly height: number;
  readonly colour: Rgb;
  readonly outline: Ring;
}

export interface Tree {
  readonly centre: Point;
  readonly radius: number;
}

export interface VillageLayout {
  readonly houses: readonly House[];
  readonly trees: readonly Tree[];
  /** Returns y of the road's centre line at `x`. */
  getRoadY(x: number): number;
}

const ROOF_COLOURS: readonly Rgb[] = [
  [196, 201, 208],
  [176, 184, 194],
  [74, 132, 200],
  [186, 98, 78],
  [172, 124, 100],
  [214, 212, 204],
];
const SQUARE_METRES_PER_HOUSE = 620;
const SQUARE_METRES_PER_TREE = 330;

const getDistance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const getCircumradius = ({ length, depth }: Pick<House, 'length' | 'depth'>) => Math.hypot(length, depth) / 2;

/** Places houses along a winding road, and trees in the free space. */
export function layOutVillage(width: number, height: number, random: Random): VillageLayout {
  const roadAt = (x: number) => height * (0.52 + 0.16 * Math.sin(x / 42 + 0.6) + 0.04 * Math.sin(x / 17));
  const houses: House[] = [];
  const isFree = (centre: Point, radius: number) =>
    Math.abs(centre[1] - roadAt(centre[0])) > radius + 4 &&
    houses.every((house) => getDistance(house.centre, centre) > getCircumradius(house) + radius + 2);

  for (let attempt = 0; attempt < 4000 && houses.length < (width * height) / SQUARE_METRES_PER_HOUSE; attempt++) {
    const size = { length: sampleUniform(random, 7, 16), depth: sampleUniform(random, 5, 8.5) };
    const margin = getCircumradius(size) + 1;
    const centre: Point = [
      sampleUniform(random, margin, width - margin),
      sampleUniform(random, margin, height - margin),
    ];
    if (
      !isFree(centre, getCircumradius(size)) ||
      Math.abs(centre[1] - roadAt(centre[0])) > sampleUniform(random, 25, 70)
    )
      continue;
    const roadAngle = Math.atan2(roadAt(centre[0] + 1) - roadAt(centre[0]), 1);
    const angle = roadAngle + sampleUniform(random, -0.15, 0.15) + (random() < 0.25 ? Math.PI / 2 : 0);
    const [outline] = transformRings(composeAffines(createRotation(angle), createTranslation(...centre)), [
      createRectangle(-size.length / 2, -size.depth / 2, size.length, size.depth),
    ]);
    houses.push({
      ...size,
      centre,
      angle,
      outline,
      height: sampleUniform(random, 3, 6),
      colour: pickRandom(random, ROOF_COLOURS),
    });
  }

  const trees = Array.from(
    { length: (width * height) / SQUARE_METRES_PER_TREE },
    (): Tree => ({
      centre: [random() * width, random() * height],
      radius: sampleUniform(random, 1.6, 3.8),
    }),
  );
  return { houses, getRoadY: roadAt, trees: trees.filter(({ centre, radius }) => isFree(centre, radius + 2)) };
}
