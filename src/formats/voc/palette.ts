export const VOID = 255;

export type Colour = readonly number[];

/** VOC's palette: successive bits of an index go to red, green and blue in turn, from the most significant bit down. */
export const PALETTE: readonly Colour[] = Array.from({ length: 256 }, (_, index) =>
  [0, 1, 2].map((channel) =>
    [0, 1, 2].reduce((level, round) => level | (((index >> (3 * round + channel)) & 1) << (7 - round)), 0),
  ),
);
