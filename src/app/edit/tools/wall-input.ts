import { findNearest, subtractPoints } from '../../../geometry/lines.ts';
import { getMidpoint } from '../../../geometry/offset-edges.ts';
import { getDistance, type Point } from '../../../geometry/polygon.ts';
import { getWallBearing, listWalls, type Wall } from '../../../survey/edits/wall-length.ts';
import { commitWallLength } from './commit-outline.ts';
import { formatMetres } from './labels.ts';
import type { ToolContext, ToolPointerEvent, ToolPreview } from './tool.ts';
import { appendKey } from './typed-number.ts';

/** Minimum length of a wall with a length label, in hit tolerances. */
const MIN_LABELLED_LENGTH = 8;
/** Radius of a label's hit area, in hit tolerances. */
const LABEL_RADIUS = 2.5;

/** The length labels of a single selected shape. A click on one starts typing that wall's taped length. */
export function createWallInput(context: ToolContext) {
  let active: Wall | undefined;
  let typedLength = '';
  // Any other change to the selection or to the shape ends the input.
  const getActiveWall = () => (active && context.getSelection()[0] === active.shape ? active : undefined);
  const listLabelledWalls = (hitToleranceMetres: number) => {
    const selection = context.getSelection();
    return (selection.length === 1 ? listWalls(context.survey, selection[0]) : []).filter(
      ({ wallEdge }) => getDistance(...wallEdge) > MIN_LABELLED_LENGTH * hitToleranceMetres,
    );
  };
  /** Inside the wall, because the insert handle is outside. Text is wide, so it needs more room beside a north-south wall. */
  const getLabelPosition = (wall: Wall, hitToleranceMetres: number): Point => {
    const bearing = (getWallBearing(context.survey, wall) * Math.PI) / 180;
    const inset = (1.5 + 2 * Math.abs(Math.sin(bearing))) * hitToleranceMetres;
    return subtractPoints(getMidpoint(wall.wallEdge), [inset * Math.sin(bearing), inset * Math.cos(bearing)]);
  };
  const activate = (wall?: Wall) => {
    active = wall;
    typedLength = '';
  };
  return {
    /** Returns whether the click hit a label. */
    click({ position, hitToleranceMetres }: ToolPointerEvent): boolean {
      const walls = listLabelledWalls(hitToleranceMetres);
      activate(
        findNearest(
          walls,
          (wall) => getLabelPosition(wall, hitToleranceMetres),
          position,
          LABEL_RADIUS * hitToleranceMetres,
        ),
      );
      return active !== undefined;
    },
    key(key: string): boolean {
      const wall = getActiveWall();
      if (!wall) return false;
      if (key === 'Enter') {
        if (Number(typedLength) > 0) commitWallLength(context, wall, Number(typedLength));
        activate();
        return true;
      }
      const text = key === 'Delete' ? '' : appendKey(typedLength, key);
      typedLength = text ?? typedLength;
      return text !== undefined;
    },
    cancel(): boolean {
      const wasActive = getActiveWall() !== undefined;
      activate();
      return wasActive;
    },
    getPreview(hitToleranceMetres: number): Pick<ToolPreview, 'labels' | 'path'> {
      const activeWall = getActiveWall();
      const labels = (activeWall ? [activeWall] : listLabelledWalls(hitToleranceMetres)).map((wall) => ({
        position: getLabelPosition(wall, hitToleranceMetres),
        text: activeWall ? `${typedLength || '…'} m ↵` : formatMetres(getDistance(...wall.wallEdge)),
      }));
      return { labels, path: activeWall?.wallEdge };
    },
  };
}
