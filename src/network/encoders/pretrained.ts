import type { StoredTensor, StoredTensors } from '../safetensors.ts';

type Rule = readonly [RegExp, (...parts: string[]) => string];

const PART_OF_RESNET_LAYER = { convolution: 'conv', normalization: 'bn' } as Record<string, string>;

/** From the names in Hugging Face's Transformers to timm's. All that match apply, in order. */
const RENAMES: readonly Rule[] = [
  [/^(swin|dinov2|resnet)\./, () => ''],
  [/^embeddings\.patch_embeddings\.projection/, () => 'patch_embed.proj'],
  [/^embeddings\.norm/, () => 'patch_embed.norm'],
  [/^embeddings\.position_embeddings/, () => 'pos_embed'],
  [/^embeddings\./, () => ''],
  [/^encoder\.layer\./, () => 'blocks.'],
  [/^encoder\.layers\.(\d)\.downsample/, (_, stage) => `layers.${Number(stage) + 1}.downsample`],
  [/^encoder\.layers\./, () => 'layers.'],
  [/\.attention\.(self|attention)\./, () => '.attn.'],
  [/\.attention\.output\.dense/, () => '.attn.proj'],
  [/\.intermediate\.dense/, () => '.mlp.fc1'],
  [/\.output\.dense/, () => '.mlp.fc2'],
  [/\.layernorm_before/, () => '.norm1'],
  [/\.layernorm_after/, () => '.norm2'],
  [/\.layer_scale(\d)\.lambda1/, (_, n) => `.ls${n}.gamma`],
  [/^embedder\.embedder\.(\w+)/, (_, part) => `${PART_OF_RESNET_LAYER[part]}1`],
  [/^encoder\.stages\.(\d)\.layers/, (_, stage) => `layer${Number(stage) + 1}`],
  [/\.layer\.(\d)\.(convolution|normalization)/, (_, n, part) => `.${PART_OF_RESNET_LAYER[part]}${Number(n) + 1}`],
  [/\.shortcut\.(\w+)/, (_, part) => `.downsample.${Number(part === 'normalization')}`],
];

/** A channel with less variance than this was never active in pretraining. */
const DEAD_VARIANCE = 1e-12;

/** Renames the tensors of a timm or Transformers checkpoint, and fuses query, key and value. */
export function convertPretrainedWeights(checkpoint: StoredTensors): StoredTensors {
  const tensors = new Map<string, StoredTensor>();
  for (const [name, tensor] of checkpoint) {
    const renamed = RENAMES.reduce((text, [pattern, rename]) => text.replace(pattern, rename), name);
    tensors.set(renamed, name.endsWith('.running_var') ? resetDeadChannelVariance(tensor) : tensor);
  }
  for (const [name, query] of tensors) {
    if (!name.includes('.attn.query.')) continue;
    const parts = ['query', 'key', 'value'].map((part) => tensors.get(name.replace('query', part))?.values ?? []);
    const values = new Float32Array(3 * query.values.length);
    for (const [i, part] of parts.entries()) values.set(part, i * query.values.length);
    tensors.set(name.replace('query', 'qkv'), { shape: query.shape.with(0, 3 * query.shape[0]), values });
  }
  return tensors;
}

/** A dead channel's output is unchanged. Its tiny variance would otherwise amplify the first gradient step 300 times. */
function resetDeadChannelVariance({ shape, values }: StoredTensor): StoredTensor {
  return { shape, values: values.map((variance) => (variance < DEAD_VARIANCE ? 1 : variance)) };
}
