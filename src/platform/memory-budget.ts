/** Memory that the workers of all concurrent jobs may use together. */
export const MEMORY_BUDGET_BYTES = 2 ** 31;
/** Granularity of reservations. */
const UNIT_BYTES = 2 ** 26;

export interface MemoryReservation extends AsyncDisposable {
  /** Number of allocations granted: at least 1, even if the budget is exhausted. */
  readonly count: number;
}

/** Resolves to a function that releases the lock, or to undefined if another holder has it. */
function tryLock(name: string): Promise<(() => Promise<unknown>) | undefined> {
  return new Promise((resolve, reject) => {
    const release = Promise.withResolvers<void>();
    const released = navigator.locks.request(name, { ifAvailable: true }, (lock) => {
      if (!lock) return resolve(undefined);
      resolve(() => {
        release.resolve();
        return released;
      });
      return release.promise;
    });
    released.catch(reject);
  });
}

/**
 * Reserves up to `maxCount` allocations of `bytesEach`, and at most half of the budget, so that a second job is not
 * starved. Each unit of the budget is a Web Lock: all threads share the locks, and a terminated thread releases its own.
 */
export async function reserveMemory(maxCount: number, bytesEach: number): Promise<MemoryReservation> {
  const unitCount = MEMORY_BUDGET_BYTES / UNIT_BYTES;
  const countUnits = (count: number) => Math.ceil((count * bytesEach) / UNIT_BYTES);
  const requestedCount = Math.max(1, Math.min(maxCount, Math.floor(MEMORY_BUDGET_BYTES / 2 / bytesEach)));
  const releases: (() => Promise<unknown>)[] = [];
  for (let unit = 0; unit < unitCount && releases.length < countUnits(requestedCount); unit++) {
    // A browser that blocks storage also denies locks. Only the limit for one job applies there.
    const release = await tryLock(`rooftrace-memory-${unit}`).catch(() => async () => {});
    if (release) releases.push(release);
  }
  return {
    count: Math.max(1, Math.min(requestedCount, Math.floor((releases.length * UNIT_BYTES) / bytesEach))),
    async [Symbol.asyncDispose]() {
      await Promise.all(releases.map((release) => release()));
    },
  };
}
