import { clamp, interpolateBilinear } from '../geometry/numbers.ts';
import type { Point, Ring } from '../geometry/polygon.ts';
import { createMask, fillPolygon, forEachSpan, type Mask } from '../geometry/rasterise.ts';
import { createPixels, type Pixels } from '../platform/pixels.ts';
import type { Random } from '../platform/random.ts';
import type { House, Rgb, Tree, VillageLayout } from './layout.ts';

export interface RenderedVillage {
  readonly pixels: Pixels;
  /** The same image without cast shadows. */
  readonly sunlit: Pixels;
  /** 1 in cast shadow. */
  readonly shadows: Mask;
}

type Noise = (x: number, y: number) => number;

/** Displacement of a shadow per metre of object height. */
const SHADOW_OFFSET_PER_METRE: Point = [0.62, -0.5];
const SKYLIGHT: Rgb = [0.36, 0.4, 0.49];
const [GRASS, CROP, EARTH, ROAD, LEAVES]: Rgb[] = [
  [112, 132, 80],
  [146, 146, 92],
  [166, 146, 118],
  [178, 170, 156],
  [78, 116, 58],
];

export function renderVillage(
  layout: VillageLayout,
  width: number,
  height: number,
  metres: number,
  random: Random,
): RenderedVillage {
  const noise = createValueNoise(random);
  const sunlit = createPixels(width, height);
  const shadows = createMask(width, height);
  const toPixelRing = (ring: Ring) => [ring.map(([x, y]): Point => [x / metres, y / metres])];
  const paint = (ring: Ring, colour: Rgb, getIllumination: (x: number, y: number) => number) => {
    fillPolygon(shadows, toPixelRing(ring), 0);
    forEachSpan(toPixelRing(ring), sunlit, (row, start, end) => {
      for (let column = start; column < end; column++) {
        const light = getIllumination(column * metres, row * metres) + (random() - 0.5) * 0.05;
        for (let c = 0; c < 3; c++) sunlit.data[(row * width + column) * 4 + c] = colour[c] * light;
      }
    });
  };

  renderGround(sunlit, layout, metres, noise, random);
  for (const { outline, height } of layout.houses) {
    for (const wall of getWallShadows(outline, height)) fillPolygon(shadows, toPixelRing(wall), 1);
  }
  for (const tree of layout.trees)
    fillPolygon(shadows, toPixelRing(projectShadow(createCrownRing(tree, noise), tree.radius * 1.1)), 1);
  for (const tree of layout.trees) {
    paint(
      createCrownRing(tree, noise),
      LEAVES,
      (x, y) => 0.62 + 0.42 * noise(x * 1.3, y * 1.3) + 0.34 * noise(x * 4, y * 4),
    );
  }
  for (const house of layout.houses) paint(house.outline, house.colour, createRoofShader(house, noise));

  const pixels = { ...sunlit, data: sunlit.data.slice() };
  for (let i = 0; i < shadows.data.length; i++) {
    if (shadows.data[i]) for (let c = 0; c < 3; c++) pixels.data[i * 4 + c] *= SKYLIGHT[c];
  }
  return { pixels, sunlit, shadows };
}

function renderGround(
  { width, height, data }: Pixels,
  layout: VillageLayout,
  metres: number,
  noise: Noise,
  random: Random,
): void {
  // The bare earth around houses varies slowly, so it is computed on a 1 m grid.
  const yardColumns = Math.ceil(width * metres) + 1;
  const yards = Float32Array.from({ length: yardColumns * (Math.ceil(height * metres) + 1) }, (_, i) =>
    Math.max(
      0,
      ...layout.houses.map(
        ({ centre: [x, y], length }) =>
          2 - Math.hypot((i % yardColumns) - x, Math.floor(i / yardColumns) - y) / (length * 0.35 + 3),
      ),
    ),
  );
  const road = Array.from({ length: width }, (_, column) => layout.getRoadY(column * metres));
  const saturate = (value: number) => clamp(value, 0, 1);
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i += 4) {
      const x = column * metres;
      const y = row * metres;
      const rough = noise(x * 0.8, y * 0.8);
      const broad = noise(x / 26, y / 26);
      const terrace = (y - road[column] * 0.7 + 9 * broad + 1000) / 9;
      const crop = noise(Math.floor(terrace) * 7.3, x / 45) * saturate((terrace % 1) * 12);
      const earth = saturate(sampleBilinear(yards, yardColumns, x, y) * 2 + rough * 0.7 - 0.7);
      const paved = saturate((2.2 + rough * 0.5 - Math.abs(y - road[column])) * 2.5);
      const light = 0.9 + 0.12 * rough + (0.1 * noise(x * 3.5, y * 3.5) + 0.1 * (random() - 0.5)) * (1 - 0.6 * paved);
      for (let c = 0; c < 3; c++) {
        const field = GRASS[c] + (CROP[c] - GRASS[c]) * crop;
        const ground = field + (EARTH[c] - field) * earth;
        data[i + c] = (ground + (ROAD[c] - ground) * paved) * light;
      }
      data[i + 3] = 255;
    }
  }
}

/** Shades a gable roof of ribbed, weathered sheet metal. */
function createRoofShader({ centre, angle }: House, noise: Noise): (x: number, y: number) => number {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const towardsSun = Math.sign(sin * SHADOW_OFFSET_PER_METRE[0] - cos * SHADOW_OFFSET_PER_METRE[1]);
  return (x, y) => {
    const along = (x - centre[0]) * cos + (y - centre[1]) * sin;
    const across = (y - centre[1]) * cos - (x - centre[0]) * sin;
    const pitch = Math.abs(across) < 0.15 ? 1.1 : 0.95 + 0.07 * Math.sign(across) * towardsSun;
    return (
      pitch +
      0.025 * Math.sin(along * 8) +
      0.1 * (noise(along * 1.2 + centre[0] + 20, across * 0.3 + centre[1] + 20) - 0.5)
    );
  };
}

const projectShadow = (ring: Ring, height: number) =>
  ring.map(([x, y]): Point => [x + SHADOW_OFFSET_PER_METRE[0] * height, y + SHADOW_OFFSET_PER_METRE[1] * height]);

function getWallShadows(outline: Ring, height: number): Ring[] {
  const far = projectShadow(outline, height);
  return outline.map((corner, i) => [corner, outline[(i + 1) % outline.length], far[(i + 1) % outline.length], far[i]]);
}

function createCrownRing({ centre: [x, y], radius }: Tree, noise: Noise): Ring {
  return Array.from({ length: 40 }, (_, i): Point => {
    const [cos, sin] = [Math.cos((i * Math.PI) / 20), Math.sin((i * Math.PI) / 20)];
    const distance = radius * (0.75 + 0.45 * noise(x + 2.5 * cos + 3, y + 2.5 * sin + 3));
    return [x + cos * distance, y + sin * distance];
  });
}

/** Value noise from 0 to 1 with a wavelength of about one unit. */
function createValueNoise(random: Random): Noise {
  const side = 256;
  const lattice = Float32Array.from({ length: (side + 1) ** 2 }, random);
  for (let i = 0; i <= side; i++) {
    lattice[i * (side + 1) + side] = lattice[i * (side + 1)];
    lattice[side * (side + 1) + i] = lattice[i];
  }
  const wrap = (value: number) => value - (value & -side);
  return (x, y) => sampleBilinear(lattice, side + 1, wrap(Math.abs(x)), wrap(Math.abs(y)));
}

const sampleBilinear = (values: Float32Array, columns: number, x: number, y: number) =>
  interpolateBilinear(values, (y | 0) * columns + (x | 0), 1, columns, x - (x | 0), y - (y | 0));
