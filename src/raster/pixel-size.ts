/** Minimum and maximum of a user-supplied pixel size, in metres. */
export const PIXEL_SIZE_LIMITS = [0.001, 100] as const;
