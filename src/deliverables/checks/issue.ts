import type { Polygon } from '../../geometry/polygon.ts';
import type { Message } from '../../i18n/catalog.ts';
import type { Feature, LayerName } from '../../survey/shape.ts';

type IssueKind =
  | 'overlap'
  | 'gap'
  | 'sliver'
  | 'boundaryThroughRoof'
  | 'noHomestead'
  | 'missingValue'
  | 'duplicateValue'
  | 'overPermit'
  | 'conflict'
  | 'unchecked';

/** A building or a homestead, in local metres. */
export interface CheckedShape extends Feature {
  readonly layer: LayerName;
  /** The shape's id in a survey, which renumbering does not change, or else its index in a file. */
  readonly id: number;
  /** As shown to the user. */
  readonly number: string;
  /** The user assigned this building to a homestead, which need not contain it. */
  readonly isAssigned?: boolean;
}

export interface Issue {
  readonly kind: IssueKind;
  /** Identifies the issue across runs, for waivers. */
  readonly key: string;
  readonly message: Message;
  readonly shapes: readonly Pick<CheckedShape, 'layer' | 'id' | 'number'>[];
  /** The overlap or gap itself, or else the first shape. */
  readonly location: Polygon;
  /** Set if the survey has a waiver for `key`. */
  readonly waiverReason?: string;
}

export function createIssue(
  kind: IssueKind,
  shapes: readonly CheckedShape[],
  message: Message,
  { location = shapes[0].polygon, field }: { location?: Polygon; field?: string } = {},
): Issue {
  const key = [kind, ...shapes.map(({ layer, id }) => `${layer}/${id}`).sort(), ...(field ? [field] : [])].join(' ');
  return { kind, key, message, location, shapes: shapes.map(({ layer, id, number }) => ({ layer, id, number })) };
}
