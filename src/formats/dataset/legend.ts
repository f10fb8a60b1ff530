import { isBuildingClassName } from '../../platform/class-names.ts';
import { type Colour, PALETTE, VOID } from '../voc/palette.ts';
import type { DatasetClass } from './dataset.ts';
import { splitLines } from './files.ts';
import type { MaskFile } from './mask-file.ts';

export const LABEL_MAP_NAME = 'labelmap.txt';

/** A dataset's classes by mask value, background included. */
export type Legend = readonly DatasetClass[];

/** How the values in a dataset's mask files correspond to its classes. */
export interface ClassEncoding {
  readonly classes: readonly DatasetClass[];
  readonly hasClassNames: boolean;
  /** For each stored value: 0, a class's index plus 1, or `VOID`. */
  readonly labels: Uint8Array;
  /** The value to store for each label. A binary image has none for `VOID`. */
  readonly values: ReadonlyMap<number, number>;
}

const BACKGROUND_NAME = /^_*(background|bg|背景)_*$/i;
/** A grey mask with a level between this and white is a binary image, not a map of class indices. */
const MAX_GREY_INDEX = 31;

const isVoidColour = (colour: Colour) => String(colour) === String(PALETTE[VOID]);

/** Class names without the characters that delimit a legend's fields, lines and comments. They stay distinct. */
export function sanitizeLabelNames(names: readonly string[]): string[] {
  const used = new Set(['background', 'ignored']);
  return names.map((name) => {
    const base = name.replace(/[:,\p{Cc}]|^#/gu, '_').trim() || '_';
    let unique = base;
    for (let suffix = 2; used.has(unique); suffix++) unique = `${base}_${suffix}`;
    used.add(unique);
    return unique;
  });
}

/** The colon-separated legend of Datumaro and CVAT. */
export function writeLegend(classNames: readonly string[]): string {
  const formatLine = (name: string, index: number) => `${name}:${PALETTE[index]}::\n`;
  return ['background', ...classNames].map(formatLine).join('') + formatLine('ignored', VOID);
}

/** Also reads a plain list of names, as LabelMe and PaddleSeg write. An undeclared background is black, as in CVAT. */
export function parseLegend(text: string): Legend {
  const rows = splitLines(text)
    .filter((line) => !line.startsWith('#') && line !== '__ignore__')
    .map((line) => line.split(':').map((field) => field.trim()));
  const hasBackground = rows.some(([name, colour]) => BACKGROUND_NAME.test(name) || /^0,\s*0,\s*0$/.test(colour));
  const startsAtZero = hasBackground || (rows.length !== 1 && rows.every(([, colour]) => !colour));
  return (startsAtZero ? rows : [['background'], ...rows]).map(([name, colour], index) => ({
    name,
    colour: colour ? colour.split(',').map(Number) : PALETTE[index],
  }));
}

/** The distinct values of a mask, other than 0 and `VOID`. */
export function listForegroundValues({ values }: MaskFile): number[] {
  const isUsed = new Uint8Array(256);
  for (let i = 0; i < values.length; i++) isUsed[Math.min(values[i], VOID)] = 1;
  return [...isUsed.keys()].filter((value) => isUsed[value] && value !== 0 && value !== VOID);
}

export interface MaskSample extends Pick<MaskFile, 'isGrey' | 'palette'> {
  readonly foregroundValues: readonly number[];
}

/** Decides what the values of a dataset's masks mean, from its legend (which may be empty) and some of its masks. */
export function inferClassEncoding(samples: readonly MaskSample[], legend: Legend): ClassEncoding {
  const used = [...new Set(samples.flatMap(({ foregroundValues }) => foregroundValues))].sort((a, b) => a - b);
  const palette = samples.find((sample) => sample.palette)?.palette ?? PALETTE;
  const declared = legend
    .map((entry, value) => ({ ...entry, value }))
    .filter(({ name, colour }) => !BACKGROUND_NAME.test(name) && !isVoidColour(colour))
    .filter(({ name, value }) => value > 0 || isBuildingClassName(name));
  const soleClass = { name: 'building', colour: PALETTE[1], ...(declared.length === 1 && declared[0]) };
  const createEncoding = (entries: typeof declared, getOtherLabel: (value: number) => number, hasVoid = true) => {
    const labels = Uint8Array.from({ length: 256 }, (_, value) => getOtherLabel(value));
    for (const [index, { value }] of entries.entries()) labels[value] = index + 1;
    const values = new Map(entries.map(({ value }, index) => [index + 1, value])).set(0, labels.indexOf(0));
    if (hasVoid) values.set(VOID, VOID);
    return { classes: entries.map(({ name, colour }) => ({ name, colour })), hasClassNames: true, labels, values };
  };
  const getSoleClassLabel = (value: number) => (value === VOID ? VOID : Math.min(value, 1));

  const isBinaryImage = samples.every(({ isGrey }) => isGrey) && (used.at(-1) ?? VOID) > MAX_GREY_INDEX;
  if (isBinaryImage && used.length !== 1 && (used.length > 0 || declared.length <= 1)) {
    // Without intermediate levels there is no smoothed edge to threshold, and a later 1 is a class index.
    const threshold = used.length === 0 ? 1 : 128;
    return createEncoding([{ ...soleClass, value: 255 }], (level) => Number(level >= threshold), false);
  }
  if (used.length <= 1 && (legend.length === 0 || (isBinaryImage && declared.length <= 1))) {
    const [value = 1] = used;
    return createEncoding([{ ...soleClass, colour: palette[value] ?? PALETTE[1], value }], getSoleClassLabel);
  }
  const isVoidValue = (value: number) => value === VOID || (value in legend && isVoidColour(legend[value].colour));
  const unnamed = used
    .filter((value) => !(value in legend))
    .map((value) => ({ name: `class_${value}`, colour: palette[value] ?? PALETTE[value], value }));
  const encoding = createEncoding([...declared, ...unnamed], (value) => (isVoidValue(value) ? VOID : 0));
  return { ...encoding, hasClassNames: legend.length > 0 };
}
