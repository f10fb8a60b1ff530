import type Layer from 'ol/layer/Layer.js';

/** Clips a layer to the range between two fractions of the map's width. */
export function clipHorizontally(layer: Layer, getFractions: () => [from: number, to: number]): void {
  layer.on('prerender', ({ context }) => {
    const canvas = context as CanvasRenderingContext2D;
    const { width, height } = canvas.canvas;
    const [from, to] = getFractions();
    canvas.save();
    canvas.beginPath();
    canvas.rect(width * from, 0, width * (to - from), height);
    canvas.clip();
  });
  layer.on('postrender', ({ context }) => (context as CanvasRenderingContext2D).restore());
}
