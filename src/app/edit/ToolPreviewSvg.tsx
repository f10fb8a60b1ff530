import type { Point } from '../../geometry/polygon.ts';
import { COLOURS } from '../map/colours.ts';
import { separateLabels } from './label-layout.ts';
import type { ToolPreview } from './tools/tool.ts';

export function ToolPreviewSvg({ preview, toScreen }: { preview: ToolPreview; toScreen(point: Point): Point }) {
  const { polygons = [], path = [], handles = [], midpoints = [], labels = [], colour = COLOURS.selected } = preview;
  const formatLine = (points: readonly Point[]) => (points.length > 0 ? `M${points.map(toScreen).join('L')}` : '');
  /** A zero-length segment with a round cap draws a dot. */
  const formatMarkers = (points: readonly Point[], marker = 'h0') =>
    points.map((point) => `M${toScreen(point)}${marker}`).join('');
  const rings = polygons
    .flat()
    .map((ring) => `${formatLine(ring)}Z`)
    .join('');
  const rotationHandles = preview.rotationHandle ? [preview.rotationHandle] : [];
  const screenLabels = separateLabels(labels.map(({ position, text }) => ({ position: toScreen(position), text })));
  const snapTarget = preview.snappedTo && toScreen(preview.snappedTo);
  return (
    <g fill="none" strokeLinecap="round" strokeLinejoin="round" data-cursor={preview.cursor}>
      <path d={formatLine(preview.highlight ?? [])} stroke={COLOURS.selected} strokeWidth={5} strokeOpacity={0.5} />
      <path d={rings + formatLine(path)} stroke="#0008" strokeWidth={3.5} />
      <path d={rings} stroke={colour} strokeWidth={1.5} fill={colour} fillOpacity={0.2} fillRule="evenodd" />
      <path d={formatLine(path)} stroke={colour} strokeWidth={1.5} />
      <path d={formatMarkers(midpoints)} stroke="#0009" strokeWidth={13} />
      <path d={formatMarkers(midpoints, 'm-3 0h6m-3 -3v6')} stroke={COLOURS.selected} strokeWidth={1.5} />
      <path d={formatMarkers(rotationHandles)} stroke="#0009" strokeWidth={17} />
      <path
        d={formatMarkers(rotationHandles, 'm4 -2a4.5 4.5 0 1 0 0 4m0 -7v3h-3')}
        stroke={COLOURS.selected}
        strokeWidth={1.3}
      />
      <path d={formatMarkers(handles)} stroke={COLOURS.handle} strokeWidth={10} />
      <path d={formatMarkers(handles)} stroke={COLOURS.selected} strokeWidth={7} />
      {snapTarget && <circle cx={snapTarget[0]} cy={snapTarget[1]} r={8} stroke={COLOURS.point} strokeWidth={2.5} />}
      {screenLabels.map(({ position, text }) => (
        <text key={`${position}${text}`} x={position[0]} y={position[1]} dy={preview.midpoints ? 4 : -9}>
          {text}
        </text>
      ))}
    </g>
  );
}
