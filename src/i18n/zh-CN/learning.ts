import type { learning as english } from '../en/learning.ts';

export const learning: typeof english = {
  'training.dataMissing': ({ path }) => `“${path}”不存在。`,
  'training.unknownData': ({ path }) => `“${path}”既不含 GeoTIFF 场景，也不含 VOC 数据集。`,
  'training.noImages': ({ path }) => `“${path}”中没有 JPEG、PNG 或 TIFF 影像。`,
  'training.emptySplit': ({ path, split }) => `“${path}”的 ${split}.txt 未列出任何瓦片。`,
  'training.invalidTile': ({ fileName, detail }) => `“${fileName}”不是有效的图像：${detail}`,
  'training.maskSizeMismatch': ({ fileName }) => `“${fileName}”与其掩膜的尺寸不一致。`,
  'training.unlabelledTooLarge': ({ imageName, maxMegapixels }) =>
    `“${imageName}”在教师模型的分辨率下超过 ${maxMegapixels} 百万像素。请将其拆分为较小的影像。`,
  'training.flagRequired': ({ flag, requiredFlag }) => `${flag} 需要同时指定 ${requiredFlag}。`,
  'training.invalidWeights': ({ fileName, detail }) => `“${fileName}”不含可用的权重：${detail}`,
  'training.weightMissing': ({ encoder, weightName }) => `初始权重不属于 ${encoder}：缺少 ${weightName}。`,
  'training.downloadFailed': ({ name, detail }) =>
    `无法下载“${name}”（${detail}）。请设置 HF_ENDPOINT 或 HTTPS_PROXY，或为 --pretrained 指定本地文件。`,
  'training.packageMissing': ({ device, packageName }) =>
    `--device ${device} 需要安装软件包：npm install ${packageName}`,
  'training.noGpuAdapter': () => 'WebGPU 在本机未找到适配器。',
  'training.invalidCheckpoint': ({ fileName, detail }) => `“${fileName}”不是检查点文件：${detail}`,
  'training.checkpointMismatch': ({ path }) =>
    `“${path}”是数据或设置不同的另一次训练的检查点。请删除它，或另选输出文件。`,
  'training.diverged': ({ step }) => `第 ${step} 步的损失不是有限值。请降低 --rate。`,
  'training.externalModel': ({ modelName }) => `“${modelName}”是其他工具的模型，Rooftrace 可以运行但不能训练。`,
  'training.tooFewLabels': ({ count, hectares }) =>
    `可供学习的数据太少：${hectares.toFixed(2)} 公顷内只有 ${count} 栋建筑。请在多处共核查约 50 栋。`,
  'training.notImproved': ({ iouBefore, iouAfter, modelName }) =>
    `留出区域的建筑 IoU 由 ${iouBefore} 变为 ${iouAfter}，误差减少不足一成，因此未写出模型。请标注更大的区域，或继续使用 ${modelName}。`,
  'training.nothingReviewed': () => '还没有已核查区域。请先在“核查”中巡查几格。',
  'training.nothingCorrected': () => '尚无任何修正：模型已能画出已核查的轮廓。请先修改、添加或删除一些轮廓。',
  'evaluation.vectorNeedsOneImage': ({ path }) => `“${path}”只对应一幅影像。请只指定该影像。`,
  'study.invalidJson': ({ fileName, detail }) => `“${fileName}”不是有效的 JSON：${detail}`,
  'study.noRows': ({ fileName }) => `“${fileName}”不是训练方案列表。应为形如 {"U-Net": "--network unet"} 的对象。`,
  'study.invalidRow': ({ fileName, rowName, detail }) => `“${fileName}”中“${rowName}”的参数无效：${detail}`,
  'study.trainingFailed': () => '训练失败。再次运行同一命令即可从最近的检查点继续。',
};
