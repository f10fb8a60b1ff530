import ImageLayer from 'ol/layer/Image.js';
import ImageCanvas from 'ol/source/ImageCanvas.js';
import { type Affine, composeAffines, invertAffine } from '../../geo/affine.ts';
import type { PyramidPreview } from '../imagery/preview.ts';

const REDRAW_MILLISECONDS = 1000;

/** Shows the low-resolution preview while the display pyramid is being built. */
export function createPreviewLayer(preview: PyramidPreview, pixelToCrs: Affine) {
  const source = new ImageCanvas({
    ratio: 1,
    canvasFunction([left, , , top], resolution, pixelRatio, [width, height]) {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const step = resolution / pixelRatio;
      const [x, a, c, y, b, d] = composeAffines(
        preview.toImage,
        pixelToCrs,
        invertAffine([left, step, 0, top, 0, -step]),
      );
      const context = canvas.getContext('2d');
      context?.setTransform(a, b, c, d, x, y);
      context?.drawImage(preview.canvas, 0, 0);
      return canvas;
    },
  });
  let isRedrawScheduled = false;
  let drawnAt = -Infinity;
  preview.addEventListener('change', () => {
    if (isRedrawScheduled) return;
    isRedrawScheduled = true;
    setTimeout(
      () => {
        isRedrawScheduled = false;
        drawnAt = performance.now();
        source.changed();
      },
      drawnAt + REDRAW_MILLISECONDS - performance.now(),
    );
  });
  return new ImageLayer({ source });
}
