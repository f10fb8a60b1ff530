import type { quality as english } from '../en/quality.ts';

export const quality: typeof english = {};
