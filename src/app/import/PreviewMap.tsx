import { useEffect, useMemo, useRef } from 'react';
import { type Affine, composeAffines, invertAffine, transformPoint } from '../../geo/affine.ts';
import { getBounds, type Point, type Polygon } from '../../geometry/polygon.ts';
import type { ImportPreview } from '../../operations/import/preview.ts';
import { getMetresPerPixel, type ImageInfo } from '../../raster/image-info.ts';
import { t } from '../language/translate.ts';
import { COLOURS } from '../map/colours.ts';
import type { Workspace } from '../workspace/workspace.ts';

const WIDTH = 800;
const HEIGHT = 600;
const MARGIN_METRES = 10;
const ROLE_COLOURS = {
  buildings: COLOURS.accepted,
  homesteads: COLOURS.homestead,
  workArea: COLOURS.selected,
  reference: COLOURS.reference,
};

/** The shapes to import, over the part of the image that they cover. */
export function PreviewMap({
  workspace: { image, imagery },
  preview,
}: {
  workspace: Workspace;
  preview: ImportPreview;
}) {
  const imageCanvas = useRef<HTMLCanvasElement>(null);
  const shapeCanvas = useRef<HTMLCanvasElement>(null);
  const { result, choices } = preview;
  const { polygons, points, scale, left, top } = useMemo(() => {
    const polygons =
      result && 'layers' in result
        ? result.layers.flatMap(({ features }) => features.map(({ polygon }) => polygon))
        : [];
    const points = result && 'points' in result ? result.points.map(({ at }) => at) : [];
    return { polygons, points, ...fitWindow(image, points.concat(polygons.flatMap(([outer]) => outer))) };
  }, [image, result]);
  const toImage = useMemo((): Affine => [left, scale, 0, top, 0, scale], [left, top, scale]);

  useEffect(() => {
    const context = imageCanvas.current?.getContext('2d');
    let isStale = false;
    context?.reset();
    // Without pixels, as when the workspace closes, the outlines are still shown.
    imagery.readWindow({ width: WIDTH, height: HEIGHT, toImage }).then(
      ({ data }) => isStale || context?.putImageData(new ImageData(new Uint8ClampedArray(data), WIDTH, HEIGHT), 0, 0),
      () => {},
    );
    return () => {
      isStale = true;
    };
  }, [imagery, toImage]);

  useEffect(() => {
    const context = shapeCanvas.current?.getContext('2d');
    const crsToCanvas = invertAffine(composeAffines(toImage, image.placement.pixelToCrs));
    if (context)
      drawShapes(
        context,
        polygons,
        points,
        crsToCanvas,
        choices.role && points.length === 0 ? ROLE_COLOURS[choices.role] : COLOURS.point,
      );
  }, [image, toImage, polygons, points, choices.role]);

  return (
    <div className="import-map" role="img" aria-label={t`The file’s content over the image`}>
      <canvas ref={imageCanvas} width={WIDTH} height={HEIGHT} />
      <canvas ref={shapeCanvas} width={WIDTH} height={HEIGHT} />
    </div>
  );
}

/** The window of the image's pixels that holds `vertices`, or the whole image if there are none. */
function fitWindow(image: ImageInfo, vertices: readonly Point[]) {
  const crsToPixel = invertAffine(image.placement.pixelToCrs);
  const bounds = getBounds(
    vertices.length > 0
      ? vertices.map((vertex) => transformPoint(crsToPixel, vertex))
      : [
          [0, 0],
          [image.width, image.height],
        ],
  );
  const margin = MARGIN_METRES / getMetresPerPixel(image)[0];
  const [minX, maxX] = [Math.max(0, bounds.minX - margin), Math.min(image.width, bounds.maxX + margin)];
  const [minY, maxY] = [Math.max(0, bounds.minY - margin), Math.min(image.height, bounds.maxY + margin)];
  const scale = Math.max(Math.abs(maxX - minX) / WIDTH, Math.abs(maxY - minY) / HEIGHT, 0.1);
  return { scale, left: (minX + maxX - scale * WIDTH) / 2, top: (minY + maxY - scale * HEIGHT) / 2 };
}

function drawShapes(
  context: CanvasRenderingContext2D,
  polygons: readonly Polygon[],
  points: readonly Point[],
  crsToCanvas: Affine,
  colour: string,
): void {
  context.reset();
  Object.assign(context, {
    strokeStyle: colour,
    fillStyle: colour,
    lineWidth: polygons.length > 1000 ? 1 : 3,
    lineJoin: 'bevel',
  });
  for (const ring of polygons.flat()) {
    context.beginPath();
    for (const vertex of ring) context.lineTo(...transformPoint(crsToCanvas, vertex));
    context.closePath();
    context.stroke();
  }
  for (const point of points) {
    context.beginPath();
    context.arc(...transformPoint(crsToCanvas, point), 7, 0, 2 * Math.PI);
    context.fill();
  }
}
