/** Runs the newest task first, because older requests are for a view that the user has left. */
export function createLifoQueue(concurrency: number): <T>(task: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < concurrency) running++;
    else await new Promise<void>((start) => waiting.push(start));
    return task().finally(() => {
      const next = waiting.pop();
      if (next) next();
      else running--;
    });
  };
}
