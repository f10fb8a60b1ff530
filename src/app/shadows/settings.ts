import type { ShadowRule } from '../../shadow/rule.ts';

export interface ShadowSettings {
  readonly isOn: boolean;
  /** From 0 to 1. */
  readonly strength: number;
  /** Position of the swipe as a fraction of the map's width, or undefined if it is hidden. */
  readonly swipe?: number;
  readonly showsMask: boolean;
  /** Whether detection runs on the lifted image, which otherwise is for display only. */
  readonly detectsLifted: boolean;
  /** Overrides the calibrated rule. */
  readonly rule?: ShadowRule;
}

export const DEFAULT_SHADOW_SETTINGS: ShadowSettings = {
  isOn: false,
  strength: 1,
  showsMask: false,
  detectsLifted: false,
};
