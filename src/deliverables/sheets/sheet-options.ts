/** In the order of printing. */
export const SHEET_KINDS = ['plans', 'field-maps', 'notice'] as const;
export type SheetKind = (typeof SHEET_KINDS)[number];

export const DEFAULT_FIELD_MAP_SCALE = 500;
