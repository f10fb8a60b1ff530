import { WandSparkles } from 'lucide-react';
import type { Prompt } from '../../../detection/click/prompt.ts';
import { containsPoint, createRectangle, getDistance, type Point, type Polygon } from '../../../geometry/polygon.ts';
import type { DrawTarget } from '../../../survey/edits/geometry-edit.ts';
import { fitPromptedRoof, takePromptedRoof } from '../../../survey/edits/prompted-outline.ts';
import type { Shape } from '../../../survey/shape.ts';
import { t } from '../../language/translate.ts';
import { COLOURS } from '../../map/colours.ts';
import type { Tool, ToolContext, ToolPointerEvent, ToolSession } from './tool.ts';

/** Over ground with a lower roof probability nothing is previewed, though a click still gives an outline. */
const MIN_PREVIEW_CONFIDENCE = 0.1;
/** A request that takes longer is waiting for the image's features. */
const PROGRESS_CURSOR_DELAY_MS = 250;

/** The prompt that gave each stored outline. Undo restores an outline, and with it that step's prompt. */
const prompts = new WeakMap<Polygon, Prompt>();

/** What one click or drag asks for. */
interface Step {
  readonly prompt: Prompt;
  readonly refinedShape?: Shape;
  /** A plain click confirms its preview. A box has had none, and may need further clicks. */
  readonly advancesQueue?: boolean;
}

const createBox = ([x0, y0]: Point, [x1, y1]: Point) => createRectangle(x0, y0, x1 - x0, y1 - y0);

const listPositivePoints = ({ clicks }: Prompt) =>
  clicks.filter(({ isPositive }) => isPositive).map(({ position }) => position);

function createOutlineSession(context: ToolContext): ToolSession {
  const { survey } = context;
  let latestId: number | undefined;
  let pointer: ToolPointerEvent | undefined;
  let dragStart: ToolPointerEvent | undefined;
  let preview: Polygon | undefined;
  let isPreviewing = false;
  let isWaiting = false;
  let pendingInput = Promise.resolve();

  async function outlineRoof(prompt: Prompt) {
    const timer = setTimeout(() => {
      isWaiting = true;
      context.redraw();
    }, PROGRESS_CURSOR_DELAY_MS);
    try {
      return await context.outlineRoof(prompt);
    } finally {
      clearTimeout(timer);
      isWaiting = false;
    }
  }

  /** The tool outlines roofs even while homesteads are being edited. */
  function getBuildingTarget(): DrawTarget {
    const target = context.getDrawTarget();
    return target.layer === 'buildings' ? target : { layer: 'buildings', className: survey.settings.classes[0].name };
  }

  /** The building that the tool made last, unless another edit has changed its outline. */
  function getLatest() {
    const shape = latestId === undefined ? undefined : survey.get('buildings', latestId);
    const prompt = shape && survey.isShown(shape) && prompts.get(shape.polygon);
    return prompt ? { shape, prompt, ground: survey.toGround(shape.polygon) } : undefined;
  }

  /** Only a selected building is corrected, so that a click never changes one that the queue has moved away from. */
  function getCorrectable() {
    const latest = getLatest();
    return context.getSelection().some(({ layer, id }) => layer === 'buildings' && id === latest?.shape.id)
      ? latest
      : undefined;
  }

  /** What a click would do: correct the latest building, or start a new one. */
  function planClick({ position, hitToleranceMetres, isShift, isAlt }: ToolPointerEvent): Step | undefined {
    // The second click of a double click must not undo or repeat the first.
    if (getLatest()?.prompt.clicks.some((click) => getDistance(click.position, position) < hitToleranceMetres))
      return undefined;
    const latest = getCorrectable();
    const isInside = latest !== undefined && containsPoint(latest.ground, position);
    if (isAlt && !latest) return undefined;
    if (!latest || !(isShift || isAlt || isInside))
      return { prompt: { clicks: [{ position, isPositive: true }] }, advancesQueue: !isShift };
    const clicks = [...latest.prompt.clicks, { position, isPositive: Boolean(isShift) }];
    return { prompt: { ...latest.prompt, clicks }, refinedShape: latest.shape };
  }

  async function takeRoof(plan?: Step): Promise<void> {
    if (!plan) return;
    const { prompt } = plan;
    const outline = await outlineRoof(prompt);
    // The building may have been edited or deleted while the outline was computed.
    const refinedShape = plan.refinedShape && getLatest()?.shape;
    if (plan.refinedShape?.polygon !== refinedShape?.polygon) return;
    const roof = outline && { polygon: outline.polygon, points: listPositivePoints(prompt), refinedShape };
    const edit = roof && takePromptedRoof(survey, getBuildingTarget(), roof);
    const [shape] = edit?.put ?? [];
    if (!edit || !shape) return context.showInfo(t`No roof was found there. Drag a box around it, or draw it.`);
    prompts.set(shape.polygon, prompt);
    latestId = shape.id;
    preview = undefined;
    context.commit(edit);
    context.setSelection([shape]);
    if (plan.advancesQueue) context.advanceQueue();
  }

  /** Input is applied in order, because each step depends on the building that the one before made. */
  function enqueue(planStep: () => Step | undefined): void {
    pendingInput = pendingInput
      .then(() => takeRoof(planStep()))
      .catch(context.showError)
      .then(context.redraw);
  }

  /** Follows the pointer with one request at a time, and skips the positions that it passed in between. */
  async function updatePreview(): Promise<void> {
    if (isPreviewing) return;
    isPreviewing = true;
    for (let previewed: typeof pointer; pointer && previewed !== pointer; context.redraw()) {
      previewed = pointer;
      await pendingInput;
      const plan = planClick(previewed);
      // A click reports the same failure, so a preview need not.
      const outline = plan && (await outlineRoof(plan.prompt).catch(() => undefined));
      const isRoof = plan && outline && (plan.refinedShape || outline.confidence >= MIN_PREVIEW_CONFIDENCE);
      preview = isRoof
        ? fitPromptedRoof(survey, { ...plan, polygon: outline.polygon, points: listPositivePoints(plan.prompt) })
        : undefined;
    }
    isPreviewing = false;
  }

  const getDrag = () =>
    dragStart && pointer && getDistance(dragStart.position, pointer.position) > dragStart.hitToleranceMetres
      ? {
          from: dragStart,
          to: pointer,
          isFromLatest: containsPoint(getCorrectable()?.ground ?? [[]], dragStart.position),
        }
      : undefined;

  return {
    hover(event) {
      pointer = event;
      void updatePreview();
    },
    press(event) {
      dragStart = pointer = event;
      return true;
    },
    drag(event) {
      pointer = event;
    },
    release() {
      const [drag, start] = [getDrag(), dragStart];
      dragStart = pointer = undefined;
      if (drag?.isFromLatest) enqueue(() => planClick({ ...drag.to, isShift: true }));
      else if (drag) enqueue(() => ({ prompt: { box: createBox(drag.from.position, drag.to.position), clicks: [] } }));
      else if (start) enqueue(() => planClick(start));
    },
    cancel() {
      const hadInput = dragStart !== undefined || getCorrectable() !== undefined;
      dragStart = pointer = latestId = preview = undefined;
      return hadInput;
    },
    getPreview() {
      const drag = getDrag();
      const handles = getCorrectable()?.prompt.clicks.map(({ position }) => position);
      const cursor = isWaiting ? 'progress' : undefined;
      if (!drag) return { polygons: pointer && preview ? [preview] : [], handles, cursor, colour: COLOURS.proposal };
      const ends = [drag.from.position, drag.to.position] as const;
      return drag.isFromLatest ? { path: ends, handles } : { polygons: [[createBox(...ends)]] };
    },
  };
}

export const outlineTool: Tool = {
  label: t`Click to outline`,
  key: 'Y',
  Icon: WandSparkles,
  hint: t`Click a roof, or drag a box around it. Then click a part to remove it, or Shift+click to add one.`,
  hasClassOption: true,
  start: createOutlineSession,
};
