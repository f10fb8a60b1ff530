/** One batch runs on the device while the next is encoded. */
const MAX_BATCHES_IN_FLIGHT = 2;

interface BatcherOptions<Item, Result> {
  getBatchSize(item: Item): number;
  /** Gives one result for each item. */
  runBatch(items: Item[]): Promise<Result[]>;
}

/**
 * Groups concurrent calls into batches. A batch is either full or a single item, because TensorFlow.js keeps GPU
 * buffers for every shape that it has seen. An idle device starts at once, so no call waits for a timer.
 */
export function createBatcher<Item, Result>({ getBatchSize, runBatch }: BatcherOptions<Item, Result>) {
  const queue: ({ item: Item } & PromiseWithResolvers<Result>)[] = [];
  let inFlightCount = 0;
  const dispatch = async () => {
    if (queue.length === 0) return;
    const batchSize = getBatchSize(queue[0].item);
    const isFull = queue.length >= batchSize;
    if (inFlightCount >= (isFull ? MAX_BATCHES_IN_FLIGHT : 1)) return;
    const batch = queue.splice(0, isFull ? batchSize : 1);
    inFlightCount++;
    try {
      const results = await runBatch(batch.map(({ item }) => item));
      for (const [i, { resolve }] of batch.entries()) resolve(results[i]);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    inFlightCount--;
    void dispatch();
  };
  return (item: Item): Promise<Result> => {
    const call = { item, ...Promise.withResolvers<Result>() };
    queue.push(call);
    void dispatch();
    return call.promise;
  };
}
