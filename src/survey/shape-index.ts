import RBush from 'rbush';
import { type Bounds, getArea, getBounds, type Polygon } from '../geometry/polygon.ts';
import type { Shape } from './shape.ts';

/** A shape with its bounds and area in ground metres. */
export interface ShapeEntry extends Bounds {
  readonly shape: Shape;
  readonly area: number;
}

/** When an edit replaces more than this fraction of the shapes, bulk-loading the R-tree is faster than updating it. */
const REBUILD_FRACTION = 0.1;

/** One layer's shapes, indexed by id and by position. Private to `Survey`. */
export class ShapeIndex {
  readonly #toGround: (polygon: Polygon) => Polygon;
  readonly #entries = new Map<number, ShapeEntry>();
  readonly #tree = new RBush<ShapeEntry>();
  /** Shape ids by the `homesteadId` or `group` that the shapes hold. */
  readonly #referrers = new Map<number, Set<number>>();
  lastNumber = 0;

  constructor(toGround: (polygon: Polygon) => Polygon) {
    this.#toGround = toGround;
  }

  getEntry(id: number): ShapeEntry | undefined {
    return this.#entries.get(id);
  }

  entries(): Iterable<ShapeEntry> {
    return this.#entries.values();
  }

  /** The entries whose bounds intersect `bounds`, unsorted. */
  search(bounds: Bounds): ShapeEntry[] {
    return this.#tree.search(bounds);
  }

  findReferrers(id: number): ShapeEntry[] {
    return [...(this.#referrers.get(id) ?? [])].flatMap((referrerId) => this.#entries.get(referrerId) ?? []);
  }

  change(put: readonly Shape[], remove: readonly Shape[]): [removed: ShapeEntry[], added: ShapeEntry[]] {
    const removed = [...remove, ...put].flatMap(({ id }) => this.#entries.get(id) ?? []);
    const added = put.map((shape) => this.#createEntry(shape));
    for (const { id } of remove) this.#entries.delete(id);
    for (const { shape } of removed) for (const id of getReferences(shape)) this.#referrers.get(id)?.delete(shape.id);
    for (const entry of added) {
      for (const id of getReferences(entry.shape))
        this.#referrers.set(id, (this.#referrers.get(id) ?? new Set<number>()).add(entry.shape.id));
      this.#entries.set(entry.shape.id, entry);
      this.lastNumber = Math.max(this.lastNumber, entry.shape.number);
    }
    if (removed.length > REBUILD_FRACTION * this.#entries.size) this.#tree.clear().load([...this.#entries.values()]);
    else {
      for (const entry of removed) this.#tree.remove(entry);
      this.#tree.load(added);
    }
    return [removed, added];
  }

  #createEntry(shape: Shape): ShapeEntry {
    const previous = this.#entries.get(shape.id);
    if (previous?.shape.polygon === shape.polygon) return { ...previous, shape };
    const ground = this.#toGround(shape.polygon);
    const { minX, minY, maxX, maxY } = getBounds(ground[0]);
    return { minX, minY, maxX, maxY, shape, area: getArea(ground) };
  }
}

const getReferences = ({ homesteadId, group }: Shape) => [homesteadId, group].filter((id) => id !== undefined);
