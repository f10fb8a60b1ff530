type InFile = { fileName: string };
type Named = { name: string };
type Shaped = { shape: string };

export const network = {
  'model.invalid': ({ fileName, detail }: InFile & { detail: string }) =>
    `“${fileName}” is not a Rooftrace model: ${detail}`,
  'model.unusable': ({ fileName, detail }: InFile & { detail: string }) =>
    `“${fileName}” is not a segmentation model that Rooftrace can run: ${detail}`,
  'model.newerVersion': ({ fileName }: InFile) => `“${fileName}” is from a newer Rooftrace. Update to use it.`,
  'model.tooLarge': ({ fileName, maxMegabytes }: InFile & { maxMegabytes: number }) =>
    `“${fileName}” exceeds the limit of ${maxMegabytes} MB for the files of a model.`,
  'model.missingDataFile': ({ fileName, path }: InFile & { path: string }) =>
    `“${fileName}” needs its weights file “${path}”. Keep both in one directory, and in the app choose them together.`,
  'model.missingWeight': ({ name }: Named) => `The model has no weight “${name}”.`,
  'model.wrongWeightShape': ({ name, shape, expected }: Named & Shaped & { expected: string }) =>
    `The weight “${name}” has shape ${shape}, but the network expects ${expected}.`,
  'model.missingFlags': ({ fileName, flags }: InFile & { flags: string }) =>
    `“${fileName}” has no metadata on how it was trained. Pass ${flags}.`,
  'model.classCount': ({ fileName, classCount }: InFile & { classCount: number }) =>
    `“${fileName}” has ${classCount} classes. Name each in --model-classes, with “-” for those that are not buildings.`,
  'model.invalidNormalisation': ({ value, names }: { value: string; names: string }) =>
    `--normalise is “${value}”, but takes ${names}, or three means and three deviations.`,
  'model.notExportable': ({ fileName }: InFile) =>
    `“${fileName}” is another tool’s model. Only Rooftrace models can be exported as ONNX.`,

  // The details of `model.invalid` and `model.unusable`.
  'model.missingSettings': () => 'it has weights but no settings.',
  'model.invalidSetting': ({ key }: { key: string }) => `its setting “${key}” is invalid.`,
  'model.missingScales': ({ name }: Named) => `the int8 tensor “${name}” has no scales that match its shape.`,
  'model.layersFormat': () => 'it is a layers model. Convert it to a graph model.',
  'model.notGraph': () => 'it is not a TensorFlow.js graph model.',
  'model.notSegmentor': ({ modelType }: { modelType: string }) => `its model_type is ${modelType}, not Segmentor.`,
  'model.inputType': () => 'its input is not one float32 tensor.',
  'model.inputShape': ({ shape }: Shaped) => `its input is ${shape}, not one RGB image.`,
  'model.inputNotSquare': ({ width, height }: { width: number; height: number }) =>
    `its input is ${width} × ${height} pixels, not square.`,
  'model.outputShape': ({ shape }: Shaped) => `its output is ${shape}, not a map of the image.`,
  'model.outputNaN': () => 'its output contains NaN.',
  'model.tileSize': ({ size, minSize, maxSize }: { size: number; minSize: number; maxSize: number }) =>
    `its tile size is ${size} pixels, outside the supported range of ${minSize} to ${maxSize}.`,
  'safetensors.invalid': () => 'it is not a safetensors file.',
  'safetensors.truncated': ({ name }: Named) => `the tensor “${name}” is truncated.`,
  'safetensors.unsupportedType': ({ name, dtype }: Named & { dtype: string }) =>
    `the tensor “${name}” has type ${dtype}, not F32 or F16.`,

  'runtime.failed': ({ detail }: { detail: string }) => `The model failed to run: ${detail}`,
  'serve.portInUse': ({ port, url }: { port: number; url: string }) =>
    `Port ${port} is in use. Rooftrace may already be at ${url}; if not, pass another with --port.`,
};
