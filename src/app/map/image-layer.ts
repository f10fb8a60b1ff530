import TileLayer from 'ol/layer/Tile.js';
import type Projection from 'ol/proj/Projection.js';
import ImageTile from 'ol/source/ImageTile.js';
import TileGrid from 'ol/tilegrid/TileGrid.js';
import { composeAffines, getAxisScales, invertAffine, transformRings } from '../../geo/affine.ts';
import { createRectangle, getBounds } from '../../geometry/polygon.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { ShadowRule } from '../../shadow/rule.ts';
import type { TileStyle } from '../imagery/shadow-renderer.ts';
import { showError } from '../notices/notify.ts';
import type { Workspace } from '../workspace/workspace.ts';

const TILE_SIZE = 512;
const REFINE_DELAY_MILLISECONDS = 600;

/** Starts at the image's top left and doubles from its own pixel size, so a north-up image is copied, not resampled. */
export function createTileGrid({ width, height, placement: { pixelToCrs } }: ImageInfo) {
  const { minX, minY, maxX, maxY } = getBounds(transformRings(pixelToCrs, [createRectangle(0, 0, width, height)])[0]);
  const resolutions = [Math.min(...getAxisScales(pixelToCrs))];
  while (resolutions[0] * TILE_SIZE < Math.max(maxX - minX, maxY - minY)) resolutions.unshift(resolutions[0] * 2);
  const extent = [minX, minY, maxX, maxY];
  return { extent, tileGrid: new TileGrid({ extent, resolutions, tileSize: TILE_SIZE }) };
}

/** The original, lifted or shadow-mask tiles of an image. */
export class ImageSource extends ImageTile {
  #style: TileStyle;
  #pendingRequests = new AbortController();
  #refineTimer?: ReturnType<typeof setTimeout>;

  constructor(
    { image, imagery }: Pick<Workspace, 'image' | 'imagery'>,
    projection: Projection,
    tileGrid: TileGrid,
    kind: TileStyle['kind'],
  ) {
    super({ tileGrid, projection, transition: 0 });
    this.#style = { kind };
    const crsToPixel = invertAffine(image.placement.pixelToCrs);
    this.setLoader((z, x, y) => {
      const [left, , , top] = tileGrid.getTileCoordExtent([z, x, y]);
      const size = this.#style.isDraft ? TILE_SIZE / 2 : TILE_SIZE;
      const pixelSize = (tileGrid.getResolution(z) * TILE_SIZE) / size;
      const grid = {
        width: size,
        height: size,
        toImage: composeAffines([left, pixelSize, 0, top, 0, -pixelSize], crsToPixel),
      };
      const tile = imagery.drawTile(grid, y, this.#style, this.#pendingRequests.signal);
      tile.catch((error) => error.name === 'AbortError' || showError(error));
      return tile;
    });
    this.setState('ready');
  }

  /** Renders half-resolution drafts at once, and full tiles when `rule` has stopped changing. */
  setRule(rule?: ShadowRule): void {
    if (rule === this.#style.rule) return;
    this.#setStyle({ kind: this.#style.kind, rule, isDraft: true });
    clearTimeout(this.#refineTimer);
    this.#refineTimer = setTimeout(() => this.#setStyle({ kind: this.#style.kind, rule }), REFINE_DELAY_MILLISECONDS);
  }

  /** Changing the source key keeps the old tiles visible until the new ones have loaded. */
  #setStyle(style: TileStyle): void {
    this.#style = style;
    this.#pendingRequests.abort();
    this.#pendingRequests = new AbortController();
    // The prefix avoids a collision with OpenLayers' numeric default key, which would restore stale tiles.
    this.setKey(`style ${this.getRevision()}`);
  }
}

export const createImageLayer = (source: ImageSource) => new TileLayer({ source, cacheSize: 128 });
