export const learning = {
  'training.dataMissing': ({ path }: { path: string }) => `“${path}” does not exist.`,
  'training.unknownData': ({ path }: { path: string }) =>
    `“${path}” contains neither GeoTIFF scenes nor a VOC dataset.`,
  'training.noImages': ({ path }: { path: string }) => `“${path}” contains no JPEG, PNG or TIFF image.`,
  'training.emptySplit': ({ path, split }: { path: string; split: string }) =>
    `“${path}” lists no tiles in ${split}.txt.`,
  'training.invalidTile': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not a valid image: ${detail}`,
  'training.maskSizeMismatch': ({ fileName }: { fileName: string }) =>
    `“${fileName}” and its mask have different sizes.`,
  'training.unlabelledTooLarge': ({ imageName, maxMegapixels }: { imageName: string; maxMegapixels: number }) =>
    `“${imageName}” has over ${maxMegapixels} Mpx at the teacher’s resolution. Split it into smaller images.`,
  'training.flagRequired': ({ flag, requiredFlag }: { flag: string; requiredFlag: string }) =>
    `${flag} needs ${requiredFlag}.`,
  'training.invalidWeights': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” contains no usable weights: ${detail}`,
  'training.weightMissing': ({ encoder, weightName }: { encoder: string; weightName: string }) =>
    `The starting weights are not those of ${encoder}: they lack ${weightName}.`,
  'training.downloadFailed': ({ name, detail }: { name: string; detail: string }) =>
    `“${name}” could not be downloaded (${detail}). Set HF_ENDPOINT or HTTPS_PROXY, or pass a local file to --pretrained.`,
  'training.packageMissing': ({ device, packageName }: { device: string; packageName: string }) =>
    `--device ${device} needs a package: npm install ${packageName}`,
  'training.noGpuAdapter': () => 'WebGPU found no adapter on this computer.',
  'training.invalidCheckpoint': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not a checkpoint: ${detail}`,
  'training.checkpointMismatch': ({ path }: { path: string }) =>
    `“${path}” is the checkpoint of a run with other data or settings. Delete it, or choose another output.`,
  'training.diverged': ({ step }: { step: number }) => `The loss is not finite at step ${step}. Use a lower --rate.`,
  'training.externalModel': ({ modelName }: { modelName: string }) =>
    `“${modelName}” is another tool’s model, which Rooftrace can run but not train.`,
  'training.tooFewLabels': ({ count, hectares }: { count: number; hectares: number }) =>
    `There is too little to learn from: ${count} buildings on ${hectares.toFixed(2)} ha. Review about 50, in several places.`,
  'training.notImproved': ({
    iouBefore,
    iouAfter,
    modelName,
  }: {
    iouBefore: string;
    iouAfter: string;
    modelName: string;
  }) =>
    `Building IoU on the hold-out area went from ${iouBefore} to ${iouAfter}. That removes less than a tenth of the error, so no model was written. Label a larger area, or keep using ${modelName}.`,
  'training.nothingReviewed': () => 'No ground is reviewed yet. Sweep a few cells under Review first.',
  'training.nothingCorrected': () =>
    'Nothing has been corrected: the model already draws the reviewed outlines. Correct, add or delete some outlines first.',
  'evaluation.vectorNeedsOneImage': ({ path }: { path: string }) =>
    `“${path}” belongs to one image. Pass only that image.`,
  'study.invalidJson': ({ fileName, detail }: { fileName: string; detail: string }) =>
    `“${fileName}” is not valid JSON: ${detail}`,
  'study.noRows': ({ fileName }: { fileName: string }) =>
    `“${fileName}” is not a list of recipes. Expected an object such as {"U-Net": "--network unet"}.`,
  'study.invalidRow': ({ fileName, rowName, detail }: { fileName: string; rowName: string; detail: string }) =>
    `“${fileName}” has invalid flags in “${rowName}”: ${detail}`,
  'study.trainingFailed': () => 'Training failed. The same command resumes from its last checkpoint.',
};
