import type { ReactNode } from 'react';
import { formatSvgPath } from '../../formats/html/page.tsx';
import { createRectangle, type Polygon } from '../../geometry/polygon.ts';
import { createLabelLayout, type Label, type LabelLayout, LINE_HEIGHT } from './label-layout.ts';
import { toPagePolygon, type Viewport } from './viewport.ts';

const MAX_SCALE_BAR_MM = 50;

function getScaleBar({ scale }: Viewport) {
  const maxMetres = (MAX_SCALE_BAR_MM * scale) / 1000;
  const magnitude = 10 ** Math.floor(Math.log10(maxMetres));
  const metres = ([5, 2].find((factor) => factor * magnitude <= maxMetres) ?? 1) * magnitude;
  return { metres, length: (metres * 1000) / scale };
}

/** A layout in which the north arrow and the scale bar are already reserved. */
export function createMapLayout(viewport: Viewport): LabelLayout {
  const { width, height } = viewport;
  const layout = createLabelLayout({ minX: 1, minY: 1, maxX: width - 1, maxY: height - 1 });
  layout.addObstacle(createRectangle(width - 12, 0, 12, 19));
  layout.addObstacle(createRectangle(0, height - 8, getScaleBar(viewport).length + 19, 8));
  return layout;
}

export function Outlines({
  viewport,
  shapes,
  className,
}: {
  viewport: Viewport;
  shapes: readonly { polygon: Polygon }[];
  className: string;
}) {
  return (
    <path className={className} d={formatSvgPath(shapes.map(({ polygon }) => toPagePolygon(viewport, polygon)))} />
  );
}

interface MapFigureProps {
  readonly viewport: Viewport;
  readonly description: string;
  readonly basemapUrl?: string;
  readonly labels: readonly Label[];
  readonly children: ReactNode;
}

/** A framed map with a north arrow and a scale bar. One SVG unit prints as one millimetre. */
export function MapFigure({ viewport, description, basemapUrl, labels, children }: MapFigureProps) {
  const { width, height } = viewport;
  const { metres, length } = getScaleBar(viewport);
  return (
    <svg
      width={`${width}mm`}
      height={`${height}mm`}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={description}
    >
      {basemapUrl && <image href={basemapUrl} width={width} height={height} preserveAspectRatio="none" />}
      {children}
      {labels.map(
        ({ centre, leaderTo }) =>
          leaderTo && <path key={String(centre)} className="leader" d={`M${centre}L${leaderTo}`} />,
      )}
      {labels.map((label) => (
        <LabelText key={String(label.centre)} {...label} />
      ))}
      <g transform={`translate(${width - 6} 4)`}>
        <text fontSize={3.5}>N</text>
        <path d="M0 2.5l2.2 11l-2.2 -2.5l-2.2 2.5Z" />
      </g>
      <g transform={`translate(4 ${height - 3})`}>
        <path className="rule" d={`M0 -1.5v1.5h${length}v-1.5M${length / 2} 0v-1`} />
        <text x={length + 1.5} y={-1} fontSize={2.6} style={{ textAnchor: 'start' }}>{`${metres} m`}</text>
      </g>
      <rect className="frame" width={width} height={height} />
    </svg>
  );
}

function LabelText({ lines, fontSize, className, centre: [x, y], angle = 0 }: Label) {
  const transform = `translate(${x.toFixed(2)} ${y.toFixed(2)}) rotate(${((angle * 180) / Math.PI).toFixed(1)})`;
  return (
    <text className={className} fontSize={fontSize} transform={transform}>
      {[...lines.entries()].map(([index, line]) => (
        <tspan key={index} x={0} y={((index - (lines.length - 1) / 2) * fontSize * LINE_HEIGHT).toFixed(2)}>
          {line}
        </tspan>
      ))}
    </text>
  );
}
