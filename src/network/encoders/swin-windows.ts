import * as tf from '@tensorflow/tfjs-core';

export const WINDOW = 7;
const CELLS = WINDOW ** 2;
/** A score plus this value is effectively zero after the softmax. */
const MASKED_SCORE = -100;

/**
 * Swin's padding, cyclic shift and partition as one gather, and their reverse as another. Each is the other's
 * gradient, and neither needs more than the four axes that WebGPU can pad.
 */
export function createWindowPartition(height: number, width: number, isShifted: boolean) {
  const shift = isShifted && Math.min(height, width) > WINDOW ? WINDOW >> 1 : 0;
  const [rows, columns] = [Math.ceil(height / WINDOW), Math.ceil(width / WINDOW)];
  // A padding cell indexes the zero row that `gatherPadded` appends.
  const pixelIndices = new Int32Array(rows * columns * CELLS).fill(height * width);
  const cellIndices = new Int32Array(height * width);
  const wrapFlags = new Uint8Array(pixelIndices.length);
  for (let cell = 0; cell < pixelIndices.length; cell++) {
    const window = Math.floor(cell / CELLS);
    const shiftedY = Math.floor(window / columns) * WINDOW + Math.floor((cell % CELLS) / WINDOW) + shift;
    const shiftedX = (window % columns) * WINDOW + (cell % WINDOW) + shift;
    const [y, x] = [shiftedY % (rows * WINDOW), shiftedX % (columns * WINDOW)];
    wrapFlags[cell] = 2 * Number(y !== shiftedY) + Number(x !== shiftedX);
    if (y >= height || x >= width) continue;
    pixelIndices[cell] = y * width + x;
    cellIndices[y * width + x] = cell;
  }
  return {
    /** To [batch × windows, cells, channels]. */
    split(x: tf.Tensor4D): tf.Tensor3D {
      const [batch, , , channels] = x.shape;
      return tf.reshape(rearrange(tf.reshape(x, [batch, -1, channels]), pixelIndices, cellIndices), [
        -1,
        CELLS,
        channels,
      ]);
    },
    join(x: tf.Tensor3D): tf.Tensor4D {
      const cells = tf.reshape(x, [-1, pixelIndices.length, x.shape[2]]);
      return tf.reshape(rearrange(cells, cellIndices, pixelIndices), [-1, height, width, x.shape[2]]);
    },
    /** [windows, 1, cells²]. Masks attention between pixels that are adjacent only through the cyclic shift. */
    mask: shift > 0 ? createShiftMask(wrapFlags) : undefined,
  };
}

function rearrange(input: tf.Tensor, order: Int32Array, inverse: Int32Array): tf.Tensor {
  const gatherPadded = (x: tf.Tensor, indices: Int32Array) =>
    tf.gather(tf.concat([x, tf.zeros([x.shape[0], 1, x.shape[2] as number])], 1), tf.tensor1d(indices, 'int32'), 1);
  return tf.customGrad((x) => ({
    value: gatherPadded(x as tf.Tensor, order),
    gradFunc: (dy) => gatherPadded(dy, inverse),
  }))(input);
}

function createShiftMask(wrapFlags: Uint8Array): tf.Tensor3D {
  const mask = new Float32Array(wrapFlags.length * CELLS);
  for (let cell = 0; cell < wrapFlags.length; cell++) {
    const first = cell - (cell % CELLS);
    for (let other = 0; other < CELLS; other++) {
      if (wrapFlags[cell] !== wrapFlags[first + other]) mask[cell * CELLS + other] = MASKED_SCORE;
    }
  }
  return tf.tensor3d(mask, [wrapFlags.length / CELLS, 1, CELLS ** 2]);
}

/** A one-hot matrix that selects the relative position bias of each pair of cells. Wasm has no gradient for `gather`. */
export function createRelativePositionMatrix(): tf.Tensor2D {
  const tableSize = 2 * WINDOW - 1;
  const getTableIndex = (cell: number) => Math.floor(cell / WINDOW) * tableSize + (cell % WINDOW);
  const oneHot = new Float32Array(tableSize ** 2 * CELLS ** 2);
  for (let pair = 0; pair < CELLS ** 2; pair++) {
    const offset = getTableIndex(Math.floor(pair / CELLS)) - getTableIndex(pair % CELLS) + getTableIndex(CELLS - 1);
    oneHot[offset * CELLS ** 2 + pair] = 1;
  }
  return tf.tensor2d(oneHot, [tableSize ** 2, CELLS ** 2]);
}
