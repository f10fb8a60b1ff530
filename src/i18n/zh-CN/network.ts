import type { network as english } from '../en/network.ts';

export const network: typeof english = {
  'model.invalid': ({ fileName, detail }) => `“${fileName}”不是 Rooftrace 模型：${detail}`,
  'model.unusable': ({ fileName, detail }) => `“${fileName}”不是 Rooftrace 能运行的分割模型：${detail}`,
  'model.newerVersion': ({ fileName }) => `“${fileName}”来自更新版本的 Rooftrace，请先升级。`,
  'model.tooLarge': ({ fileName, maxMegabytes }) => `“${fileName}”超出了模型文件总计 ${maxMegabytes} MB 的上限。`,
  'model.missingDataFile': ({ fileName, path }) =>
    `“${fileName}”需要权重文件“${path}”。请将两者放在同一目录中，并在应用中一起选择。`,
  'model.missingWeight': ({ name }) => `模型缺少权重“${name}”。`,
  'model.wrongWeightShape': ({ name, shape, expected }) => `权重“${name}”的形状为 ${shape}，而网络需要 ${expected}。`,
  'model.missingFlags': ({ fileName, flags }) => `“${fileName}”没有说明训练方式的元数据。请指定 ${flags}。`,
  'model.classCount': ({ fileName, classCount }) =>
    `“${fileName}”有 ${classCount} 个类别。请在 --model-classes 中逐一命名，非建筑类别用“-”表示。`,
  'model.invalidNormalisation': ({ value, names }) =>
    `--normalise 的值为“${value}”，但只接受 ${names}，或三个均值加三个标准差。`,
  'model.notExportable': ({ fileName }) => `“${fileName}”是其他工具的模型。只有 Rooftrace 模型可以导出为 ONNX。`,

  'model.missingSettings': () => '它有权重，但没有设置。',
  'model.invalidSetting': ({ key }) => `其设置“${key}”无效。`,
  'model.missingScales': ({ name }) => `int8 张量“${name}”缺少与其形状相符的缩放系数。`,
  'model.layersFormat': () => '它是 layers 模型，请先转换为 graph 模型。',
  'model.notGraph': () => '它不是 TensorFlow.js graph 模型。',
  'model.notSegmentor': ({ modelType }) => `其 model_type 为 ${modelType}，而不是 Segmentor。`,
  'model.inputType': () => '其输入不是单个 float32 张量。',
  'model.inputShape': ({ shape }) => `其输入为 ${shape}，不是单幅 RGB 图像。`,
  'model.inputNotSquare': ({ width, height }) => `其输入为 ${width} × ${height} 像素，不是正方形。`,
  'model.outputShape': ({ shape }) => `其输出为 ${shape}，不是与图像对应的分割图。`,
  'model.outputNaN': () => '其输出含有 NaN。',
  'model.tileSize': ({ size, minSize, maxSize }) =>
    `其瓦片边长为 ${size} 像素，超出支持的范围 ${minSize} 至 ${maxSize}。`,
  'safetensors.invalid': () => '它不是 safetensors 文件。',
  'safetensors.truncated': ({ name }) => `张量“${name}”不完整。`,
  'safetensors.unsupportedType': ({ name, dtype }) => `张量“${name}”的类型为 ${dtype}，不是 F32 或 F16。`,

  'runtime.failed': ({ detail }) => `模型运行失败：${detail}`,
  'serve.portInUse': ({ port, url }) =>
    `端口 ${port} 已被占用。Rooftrace 可能已在 ${url} 运行；否则请用 --port 指定其他端口。`,
};
