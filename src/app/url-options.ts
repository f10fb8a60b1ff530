import type { DeviceChoice } from '../platform/gpu.ts';

const query = new URLSearchParams(globalThis.location?.search);

/** From `?device=cpu` or `?device=software-gpu`. */
export const deviceChoice: DeviceChoice =
  (['cpu', 'software-gpu'] as const).find((choice) => choice === query.get('device')) ?? 'auto';

/** From `?model=fast` or `?model=accurate`. */
export const modelIdFromUrl = ['fast', 'accurate'].find((id) => id === query.get('model'));
