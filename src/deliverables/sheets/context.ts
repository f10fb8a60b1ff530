import type { ReactNode } from 'react';
import type { Point } from '../../geometry/polygon.ts';
import type { Catalog } from '../../i18n/catalog.ts';
import type { ParcelIndex } from '../parcels.ts';
import type { Viewport } from './viewport.ts';

export type SheetRenderer = () => ReactNode | Promise<ReactNode>;

/** What every kind of sheet is rendered from. */
export interface SheetContext extends ParcelIndex {
  readonly catalog: Catalog;
  /** The village or survey. */
  readonly title: string;
  readonly gridName: string;
  /** From the local metres of all geometry here to printed coordinates. */
  toGrid(metres: Point): Point;
  /** The orthophoto under a viewport, as a data URL. */
  readonly renderBasemap?: (viewport: Viewport) => Promise<string>;
}
