/** A narrower strip is an eave, a positional error or a difference in tracing. */
export const DEFAULT_TOLERANCE_METRES = 0.8;
