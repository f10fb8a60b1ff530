import type { AttributeValue } from '../shape.ts';

const NO_PERMIT = /^(|[-—–/]+|无|暂无|没有|未批准?|none|null|n\/?a)$/i;
const SQUARE_METRES = /^((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?)\s*(?:m2|sqm|平方米|平米)?$/i;

/** Returns square metres, undefined for a parcel without a permit, or NaN for any other text. */
export function parsePermittedArea(value: AttributeValue | undefined): number | undefined {
  // NFKC also turns full-width digits, ² and ㎡ into ASCII.
  const text = String(value ?? '')
    .normalize('NFKC')
    .trim();
  return NO_PERMIT.test(text) ? undefined : Number(SQUARE_METRES.exec(text)?.[1].replaceAll(',', ''));
}
