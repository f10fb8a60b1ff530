import { type WebGPUBackend, type WebGPUProgram, webgpu_util } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';

// Fused inference kernels. Composed of TensorFlow.js's own, a layer norm takes nine dispatches and a GELU five.

const WORKGROUP_SIZE = 64;

function createProgram(
  shaderKey: string,
  shape: number[],
  variableNames: string[],
  workgroupCount: number,
  code: string,
) {
  return {
    shaderKey,
    variableNames,
    outputShape: shape,
    size: true,
    workgroupSize: [WORKGROUP_SIZE, 1, 1],
    dispatchLayout: webgpu_util.flatDispatchLayout(shape),
    dispatch: [workgroupCount, 1, 1],
    getUserCode: () => code,
  } satisfies WebGPUProgram;
}

/** One workgroup normalises one row. */
const createLayerNormCode = (isAffine: boolean) => `
  var<workgroup> partialSums: array<f32, ${WORKGROUP_SIZE}>;

  fn sumWorkgroup(value: f32) -> f32 {
    workgroupBarrier();
    partialSums[localIndex] = value;
    for (var stride = ${WORKGROUP_SIZE / 2}u; stride > 0u; stride /= 2u) {
      workgroupBarrier();
      if (localIndex < stride) { partialSums[localIndex] += partialSums[localIndex + stride]; }
    }
    workgroupBarrier();
    return partialSums[0];
  }

  fn main(index: i32) {
    let length = uniforms.rowLength;
    let start = index / ${WORKGROUP_SIZE} * length;
    var sum = 0.0;
    for (var i = i32(localIndex); i < length; i += ${WORKGROUP_SIZE}) { sum += x[start + i]; }
    let mean = sumWorkgroup(sum) / f32(length);
    var squares = 0.0;
    for (var i = i32(localIndex); i < length; i += ${WORKGROUP_SIZE}) {
      let centred = x[start + i] - mean;
      squares += centred * centred;
    }
    let scale = inverseSqrt(sumWorkgroup(squares) / f32(length) + uniforms.epsilon);
    for (var i = i32(localIndex); i < length && start < uniforms.size; i += ${WORKGROUP_SIZE}) {
      result[start + i] = (x[start + i] - mean) * scale ${isAffine ? '* gain[i] + bias[i]' : ''};
    }
  }`;

const { ERF_P, ERF_A1, ERF_A2, ERF_A3, ERF_A4, ERF_A5 } = tf.backend_util;

/** With the polynomial approximation of erf that TensorFlow.js uses. */
const GELU_CODE = `
  fn main(index: i32) {
    if (index >= uniforms.size) { return; }
    let z = abs(x[index]) * ${Math.SQRT1_2};
    let t = 1.0 / (1.0 + ${ERF_P} * z);
    let erfc = t * (${ERF_A1} + t * (${ERF_A2} + t * (${ERF_A3} + t * (${ERF_A4} + t * ${ERF_A5})))) * exp(-z * z);
    result[index] = x[index] * select(0.5 * erfc, 1.0 - 0.5 * erfc, x[index] > 0.0);
  }`;

tf.registerKernel({
  kernelName: 'LayerNorm',
  backendName: 'webgpu',
  kernelFunc({ inputs, attrs, backend }) {
    const { x, gain } = inputs as Record<string, tf.Tensor>;
    const rowLength = x.shape[x.rank - 1];
    const code = createLayerNormCode(Boolean(gain));
    const program = createProgram('layerNorm', x.shape, Object.keys(inputs), x.size / rowLength, code);
    return (backend as WebGPUBackend).runWebGPUProgram(
      { ...program, uniforms: 'rowLength: i32, epsilon: f32,' },
      Object.values(inputs) as tf.Tensor[],
      'float32',
      [
        { type: 'int32', data: [rowLength] },
        { type: 'float32', data: [attrs?.epsilon as number] },
      ],
    );
  },
});

tf.registerKernel({
  kernelName: 'Gelu',
  backendName: 'webgpu',
  kernelFunc({ inputs, backend }) {
    const x = inputs.x as tf.Tensor;
    const program = createProgram('gelu', x.shape, ['x'], Math.ceil(x.size / WORKGROUP_SIZE), GELU_CODE);
    return (backend as WebGPUBackend).runWebGPUProgram(program, [x], 'float32');
  },
});
