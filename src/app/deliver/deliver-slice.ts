import { DEFAULT_FIELD_MAP_SCALE } from '../../deliverables/sheets/sheet-options.ts';
import type { Language } from '../../i18n/catalog.ts';
import { createSlice } from '../state/slice.ts';

export interface DeliverSettings {
  /** Keys of `PRODUCT_SUFFIXES`. */
  readonly products: readonly string[];
  readonly isCheckedOnly: boolean;
  readonly hasBasemap: boolean;
  readonly fieldMapScale: number;
  /** Undefined follows the app. */
  readonly sheetLanguage?: Language;
  readonly titleByImageId: Readonly<Record<string, string>>;
}

const [useDeliverSlice, setState] = createSlice<DeliverSettings>(
  {
    products: ['plans', 'corners', 'GeoPackage'],
    isCheckedOnly: true,
    hasBasemap: false,
    fieldMapScale: DEFAULT_FIELD_MAP_SCALE,
    titleByImageId: {},
  },
  { preferenceName: 'deliver' },
);

export { useDeliverSlice };

export const updateDeliverSettings = (change: Partial<DeliverSettings>) => setState(change);

export const setProductIncluded = (id: string, isIncluded: boolean) =>
  setState(({ products }) => ({
    products: [...products.filter((other) => other !== id), ...(isIncluded ? [id] : [])],
  }));

export const setVillageTitle = (imageId: string, title: string) =>
  setState(({ titleByImageId }) => ({ titleByImageId: { ...titleByImageId, [imageId]: title } }));
