import { exposeWorkerApi } from '#platform/workers';
import { createOnnxSession } from './onnx-session.ts';

exposeWorkerApi({
  /** Resolves after the first run, and then keeps running until the worker is stopped. */
  async start(graph, shape) {
    const session = await createOnnxSession(graph, 'cpu');
    const inputs = [{ shape, values: new Float32Array(shape[0] * shape[1]) }];
    await session.run(inputs);
    for (let i = 0; i < 1000; i++) session.run(inputs).catch(() => {});
  },
});
