import { type Affine, createScaling } from '../../geo/affine.ts';
import type { Pixels } from '../../platform/pixels.ts';
import type { PositionedPixels } from '../../raster/display/chunk-encoder.ts';
import type { DisplayLayout } from '../../raster/display/layout.ts';

/** Preview during the pyramid build: a thumbnail, overdrawn by each finished chunk. It dispatches `change` events. */
export class PyramidPreview extends EventTarget {
  readonly canvas: OffscreenCanvas;
  readonly toImage: Affine;
  readonly #context: OffscreenCanvasRenderingContext2D | null;

  constructor({ width, height, scaleX, scaleY, lastLevel }: DisplayLayout) {
    super();
    this.canvas = new OffscreenCanvas(Math.ceil(width / 2 ** lastLevel), Math.ceil(height / 2 ** lastLevel));
    this.toImage = createScaling(scaleX * 2 ** lastLevel, scaleY * 2 ** lastLevel);
    this.#context = this.canvas.getContext('2d');
  }

  /** Draws beneath the regions that are already drawn. */
  async drawThumbnail({ data, width, height }: Pixels): Promise<void> {
    const bitmap = await createImageBitmap(new ImageData(data, width, height));
    if (this.#context) this.#context.globalCompositeOperation = 'destination-over';
    this.#context?.drawImage(bitmap, 0, 0, this.canvas.width, this.canvas.height);
    this.dispatchEvent(new Event('change'));
  }

  drawRegion({ data, width, height, x, y }: PositionedPixels): void {
    this.#context?.putImageData(new ImageData(data, width, height), x, y);
    this.dispatchEvent(new Event('change'));
  }
}
