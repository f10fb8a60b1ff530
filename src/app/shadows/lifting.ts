import type { LiftingOptions } from '../../shadow/lifter.ts';
import type { Imagery } from '../imagery/imagery.ts';
import { useShadowSlice } from './shadow-slice.ts';

/** The lifting options that the map currently uses. */
export async function getLiftingOptions(imagery: Imagery): Promise<LiftingOptions> {
  const { rule, strength } = useShadowSlice.getState();
  return { rule, strength, calibration: await imagery.getCalibration() };
}
