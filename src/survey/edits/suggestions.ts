import RBush from 'rbush';
import { getCoveredArea, subtract } from '../../geometry/overlay.ts';
import { type Bounds, getArea, getBounds, type Polygon } from '../../geometry/polygon.ts';
import { computeCoveredFraction, isInWorkArea } from '../coverage.ts';
import { createDraft } from '../draft.ts';
import type { Edit } from '../edit.ts';
import { type Candidate, canBeSeparateRoof, compareFromNorth, hasPriority, trimSuggestion } from '../overlap-rule.ts';
import { findOverlappingShapes } from '../queries.ts';
import { addMissingClasses } from '../settings.ts';
import { hasTypedValues, omitProperties, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { createShape } from './geometry-edit.ts';

/** A detector's output, in the survey's CRS. */
type Detection = Pick<Shape, 'polygon' | 'confidence' | 'className'>;

/** A detection of the current run, untrimmed and in ground metres. */
interface RunCandidate extends Candidate, Bounds {}

/** An earlier suggestion counts as detected again if the run's candidates cover this fraction of it. */
const REDETECTED_FRACTION = 0.3;

/**
 * Converts one detection run to edits, batch by batch. A detection takes over the identity of the earlier suggestion on
 * the same roof. Earlier suggestions are otherwise removed only by `finish`, so a cancelled run loses nothing. Accepted
 * shapes, rejected roofs and reviewed ground are unchanged. Pass the `runId` of an unfinished run to resume it.
 */
export function startDetectionRun(survey: Survey, resumedRunId?: number) {
  const runId = resumedRunId ?? survey.allocateId();
  const firstNumber = survey.lastNumbers.buildings + 1;
  const detected = new RBush<RunCandidate>();
  /** The detections in the work area and on undecided ground, which compete under the overlap rule. */
  const eligible = new RBush<RunCandidate>();
  const candidateByShapeId = new Map<number, RunCandidate>();
  const getCandidate = ({ id, status }: Shape) => (status === 'suggested' ? candidateByShapeId.get(id) : undefined);
  const isOutdated = (shape: Shape) => shape.status === 'suggested' && shape.runId !== runId && !hasTypedValues(shape);

  function addDetection(draft: Survey, detection: Detection, threshold: number | undefined): void {
    const ground = survey.toGround(detection.polygon);
    const candidate = { ...getBounds(ground[0]), polygon: ground, confidence: detection.confidence };
    detected.insert(candidate);
    if (!isInWorkArea(survey, ground) || isDecided(draft, ground)) return;

    const overlaps = findOverlappingShapes(draft, 'buildings', [ground]);
    for (const { shape, ground: outline } of overlaps) {
      const rival = getCandidate(shape);
      if (!rival || !hasPriority(candidate, rival)) continue;
      const trimmed = trimSuggestion(outline, [ground], getArea(rival.polygon));
      draft.apply(trimmed ? { put: [{ ...shape, polygon: survey.toCrs(trimmed) }] } : { remove: [shape] });
    }
    const obstacles = [
      ...overlaps.filter(({ shape }) => !isOutdated(shape) && !getCandidate(shape)).map((overlap) => overlap.ground),
      ...eligible
        .search(candidate)
        .filter((other) => !hasPriority(candidate, other))
        .map(({ polygon }) => polygon),
    ];
    eligible.insert(candidate);
    const outline = trimSuggestion(ground, obstacles);
    if (!outline) return;

    const outdated = overlaps.filter(({ shape }) => isOutdated(shape));
    const predecessor = outdated.find((overlap) => overlap.overlapArea > getArea(overlap.ground) / 2)?.shape;
    const className = resolveClassName(survey, detection.className);
    const polygon = outline === ground ? detection.polygon : survey.toCrs(outline);
    const suggestion: Shape = {
      ...(predecessor
        ? omitProperties(predecessor, 'threshold')
        : createShape(survey, { layer: 'buildings', className }, polygon)),
      polygon,
      className,
      status: 'suggested',
      confidence: detection.confidence,
      runId,
      ...(threshold !== undefined && { threshold }),
    };
    candidateByShapeId.set(suggestion.id, candidate);

    const put = [suggestion];
    const remove: Shape[] = [];
    for (const { shape, ground: other } of outdated) {
      const remainder = findRemainder(other, outline);
      if (remainder && shape === predecessor) {
        const { className, status, confidence } = shape;
        put.push({ ...createShape(survey, shape, survey.toCrs(remainder)), className, status, confidence });
      } else if (remainder) put.push({ ...shape, polygon: survey.toCrs(remainder) });
      else if (shape !== predecessor) remove.push(shape);
    }
    draft.apply({ put, remove });
  }

  /** True if the run covered all of the shape's ground and found no roof there. */
  function isRefuted(shape: Shape): boolean {
    // A resumed run no longer knows what its first part detected.
    if (resumedRunId !== undefined) return false;
    const ground = survey.toGround(shape.polygon);
    if (computeCoveredFraction(survey, 'workArea', ground) < 0.999) return false;
    const nearby = detected.search(getBounds(ground[0])).map(({ polygon }) => polygon);
    return getCoveredArea(ground, nearby) < REDETECTED_FRACTION * getArea(ground);
  }

  return {
    runId,
    /** `threshold` is the confidence threshold that the model recommends. `modelClasses` are added in their order. */
    add(detections: readonly Detection[], threshold?: number, modelClasses: readonly string[] = []): Edit {
      const draft = createDraft(
        survey,
        detections.map(({ polygon }) => survey.toGround(polygon)),
      );
      const before = new Set(draft.listAll('buildings'));
      for (const detection of detections) addDetection(draft, detection, threshold);

      const put = draft.listAll('buildings').filter((shape) => !before.has(shape));
      const remove = [...before].filter(({ id }) => !draft.get('buildings', id));
      const classes = addMissingClasses(survey.settings.classes, [
        ...modelClasses.map((name) => resolveClassName(survey, name)),
        ...put.map(({ className }) => className),
      ]);
      return { put, remove, settings: classes === survey.settings.classes ? {} : { classes } };
    },
    /** Removes the earlier suggestions that the completed run refutes, and gives its new ones their final numbers. */
    finish: (): Edit => ({
      put: renumberNewSuggestions(survey, runId, firstNumber),
      remove: survey.listAll('buildings').filter((shape) => isOutdated(shape) && isRefuted(shape)),
      isStamped: true,
    }),
  };
}

/**
 * Batches arrive in the workers' order. The command line numbers from north to south, and so does this, with the hidden
 * suggestions last. A shape that the user has accepted meanwhile keeps its number.
 */
function renumberNewSuggestions(survey: Survey, runId: number, firstNumber: number): Shape[] {
  const isNew = (shape: Shape) => shape.runId === runId && shape.status === 'suggested' && shape.number >= firstNumber;
  const shapes = survey.listAll('buildings');
  const heldNumbers = new Set(shapes.filter((shape) => !isNew(shape)).map(({ number }) => number));
  let number = firstNumber - 1;
  return shapes
    .filter(isNew)
    .map((shape) => ({
      shape,
      rank: survey.isShown(shape) ? 0 : 1,
      bounds: getBounds(survey.toGround(shape.polygon)[0]),
    }))
    .sort((a, b) => a.rank - b.rank || compareFromNorth(a.bounds, b.bounds))
    .flatMap(({ shape }) => {
      do number++;
      while (heldNumbers.has(number));
      return number === shape.number ? [] : { ...shape, number };
    });
}

/** Whether the user's decisions (reviewed ground, or accepted and rejected shapes) cover at least half of `ground`. */
function isDecided(survey: Survey, ground: Polygon): boolean {
  if (computeCoveredFraction(survey, 'reviewed', ground) >= 0.5) return true;
  const decided = survey
    .findNear('buildings', [ground])
    .filter(({ status }) => status === 'accepted' || status === 'rejected')
    .map(({ polygon }) => survey.toGround(polygon));
  return getCoveredArea(ground, decided) >= getArea(ground) / 2;
}

/** The part of an earlier suggestion outside a new one, if it can be a roof of its own. */
function findRemainder(earlier: Polygon, outline: Polygon): Polygon | undefined {
  const [largest] = subtract([earlier], [outline]);
  return trimSuggestion(earlier, [outline]) ?? (largest && canBeSeparateRoof(largest) ? largest : undefined);
}

/** A model's class names refer to class ids, which survive renaming. `building` falls back to the first class. */
function resolveClassName({ settings: { classes } }: Survey, modelClass: string): string {
  const match = classes.find(({ name }) => name === modelClass) ?? classes.find(({ id }) => id === modelClass);
  return (match ?? (modelClass === 'building' ? classes[0] : undefined))?.name ?? modelClass;
}
