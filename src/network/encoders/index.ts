import type { Architecture } from '../architecture.ts';
import { dinov2 } from './dinov2.ts';
import type { Encoder } from './encoder.ts';
import { lightResnet18, resnet18, shallowResnet18 } from './resnet.ts';
import { swinTiny } from './swin.ts';

export const ENCODERS: Record<Architecture['encoder'], Encoder> = {
  'resnet18-light': lightResnet18,
  resnet18,
  'resnet18-shallow': shallowResnet18,
  'swin-tiny': swinTiny,
  'dinov2-small': dinov2,
};

const NON_ENCODER_PREFIX = /^(attention|neck|decoder|head|projector)\./;

/** The encoder stage of the weight `name`, from 0. Undefined for a weight outside the encoder. */
export function getWeightStage(encoder: Architecture['encoder'], name: string): number | undefined {
  if (NON_ENCODER_PREFIX.test(name)) return undefined;
  const block = /^(?:layer|layers\.|blocks\.)(\d+)/.exec(name)?.[1];
  return block === undefined ? 0 : ENCODERS[encoder].getStage(Number(block));
}
