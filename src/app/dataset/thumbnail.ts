import type { TileMasks } from '../../formats/dataset/dataset.ts';

const THUMBNAIL_SIDE = 128;

const FILL_ALPHA = 70;
const EDGE_ALPHA = 255;

/** The image under its labels, which are translucent with solid edges. `colours` are #rrggbb, by label. */
export async function drawThumbnail(image: Blob, { classes, instances }: TileMasks, colours: readonly string[]) {
  const scale = THUMBNAIL_SIDE / Math.max(classes.width, classes.height);
  const [width, height] = [classes.width, classes.height].map((length) => Math.max(1, Math.round(length * scale)));
  const getIndex = (x: number, y: number) =>
    Math.min(Math.floor((y + 0.5) / scale), classes.height - 1) * classes.width +
    Math.min(Math.floor((x + 0.5) / scale), classes.width - 1);
  const rgb = colours.map((colour) => Uint8Array.fromHex(colour.slice(1)));
  const overlay = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const index = getIndex(x, y);
      const label = classes.data[index];
      if (label === 0) continue;
      const differs = (other: number) => classes.data[other] !== label || instances?.[other] !== instances?.[index];
      const neighbours = [
        getIndex(x + 1, y),
        getIndex(x, y + 1),
        getIndex(Math.max(0, x - 1), y),
        getIndex(x, Math.max(0, y - 1)),
      ];
      overlay.data.set(rgb[label], 4 * (y * width + x));
      overlay.data[4 * (y * width + x) + 3] = neighbours.some(differs) ? EDGE_ALPHA : FILL_ALPHA;
    }
  }
  const layers = await Promise.all([
    createImageBitmap(image, { resizeWidth: width, resizeHeight: height, resizeQuality: 'medium' }),
    createImageBitmap(overlay),
  ]);
  const canvas = new OffscreenCanvas(width, height);
  for (const layer of layers) {
    canvas.getContext('2d', { willReadFrequently: true })?.drawImage(layer, 0, 0);
    layer.close();
  }
  return canvas.transferToImageBitmap();
}
