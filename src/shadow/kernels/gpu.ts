import type { Gpu } from '../../platform/gpu.ts';
import type { Pixels } from '../../platform/pixels.ts';
import { BLACK_OFFSET } from '../log-colour.ts';
import { CLUSTER_COUNT, computeLuminance, type ShadowRule } from '../rule.ts';
import { EVIDENCE_BINS, type PixelClassifier, RULE_MARGIN, RULE_VOTE, USER_VOTE } from './detect.ts';
import detectShader from './detect.wgsl?raw';
import { type RelightRequest, SHADE_MARGIN, SHADOW_ALPHA } from './relight.ts';
import relightShader from './relight.wgsl?raw';

const WORKGROUP = 64;
/** Pixels are dispatched in rows of this length, because one dispatch dimension allows too few workgroups. */
const ROW = 4096;

const CONSTANTS = Object.entries({
  ...{
    WORKGROUP,
    ROW,
    CLUSTER_COUNT,
    EVIDENCE_BINS,
    RULE_VOTE,
    RULE_MARGIN,
    USER_VOTE,
    BLACK_OFFSET,
    SHADE_MARGIN,
    SHADOW_ALPHA,
  },
  BRIGHTNESS: `vec3f(${computeLuminance(1, 0, 0)}, ${computeLuminance(0, 1, 0)}, ${computeLuminance(0, 0, 1)})`,
}).map(([name, value]) => `const ${name} = ${value};\n`);

const KERNELS = {
  detect: { code: detectShader, bytesPerPixel: 8 },
  relight: { code: relightShader, bytesPerPixel: 4 },
  relightToFloats: { code: relightShader, bytesPerPixel: 16 },
};

type Kernel = keyof typeof KERNELS;

/** The per-pixel stages as compute shaders. Each rejects if the device has failed. */
export function createGpuKernels({ device, runExclusive }: Gpu) {
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const pipelines: Partial<Record<Kernel, Promise<GPUComputePipeline>>> = {};

  /** Each kernel binds its output, the pixels, its settings and one lookup table. */
  const runKernel = async (entryPoint: Kernel, { data }: Pixels, settings: number[], table: Float32Array) => {
    const { code, bytesPerPixel } = KERNELS[entryPoint];
    pipelines[entryPoint] ??= device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code: CONSTANTS.join('') + code }), entryPoint },
    });
    const pipeline = await pipelines[entryPoint];
    const result = device.createBuffer({
      size: (data.length / 4) * bytesPerPixel,
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
    const inputs = [data, Float32Array.from(settings), table as Float32Array<ArrayBuffer>].map((values) => {
      const buffer = device.createBuffer({ size: values.byteLength, usage: STORAGE | COPY_DST });
      device.queue.writeBuffer(buffer, 0, values);
      return buffer;
    });
    const entries = [result, ...inputs].map((buffer, binding) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(ROW / WORKGROUP, Math.ceil(data.length / 4 / ROW));
    pass.end();
    device.queue.submit([encoder.finish()]);
    for (const buffer of inputs) buffer.destroy();
    return result;
  };

  const downloadBuffer = async (result: GPUBuffer) => {
    const readable = device.createBuffer({ size: result.size, usage: MAP_READ | COPY_DST });
    try {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(result, 0, readable, 0, result.size);
      device.queue.submit([encoder.finish()]);
      await readable.mapAsync(GPUMapMode.READ);
      return readable.getMappedRange().slice(0);
    } finally {
      for (const buffer of [result, readable]) buffer.destroy();
    }
  };

  const runRelight = (kernel: Kernel, { pixels, field, toField: t, tint, strength }: RelightRequest) =>
    runKernel(
      kernel,
      pixels,
      [t[0], t[3], t[1], t[4], t[2], t[5], pixels.width, field.width, ...tint, strength],
      field.values,
    );

  return {
    detect: (pixels: Pixels, classifier: PixelClassifier, rule: ShadowRule) =>
      runExclusive(async () => {
        const settings = [...classifier.centres, ...flattenRule(classifier.rule), ...flattenRule(rule)];
        return new Float32Array(await downloadBuffer(await runKernel('detect', pixels, settings, classifier.evidence)));
      }),
    relight: (request: RelightRequest): Promise<Pixels> =>
      runExclusive(async () => ({
        ...request.pixels,
        data: new Uint8ClampedArray(await downloadBuffer(await runRelight('relight', request))),
      })),
    /** Returns RGBA levels as floats in a device buffer, which the caller destroys. */
    relightOnDevice: (request: RelightRequest) => runExclusive(() => runRelight('relightToFloats', request)),
  };
}

const flattenRule = (rule: ShadowRule) => [
  rule.chromaticity,
  rule.brightness,
  rule.darkCluster,
  rule.vegetation,
  rule.threshold,
];
