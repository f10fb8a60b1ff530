import { PALETTE } from './palette.ts';

// The VOC readers of PaddleSeg and mmsegmentation assume VOC's 21 classes, so each needs files of its own.

export function createPaddleSegFiles(
  classes: readonly string[],
  splits: Record<string, readonly { id: string }[]>,
): Record<string, string> {
  const list = (tiles: readonly { id: string }[]) =>
    tiles.map(({ id }) => `JPEGImages/${id}.jpg SegmentationClass/${id}.png\n`).join('');
  return {
    'labels.txt': ['background', ...classes].map((name) => `${name}\n`).join(''),
    ...Object.fromEntries(Object.entries(splits).map(([split, tiles]) => [`${split}_list.txt`, list(tiles)])),
  };
}

export function createMmsegmentationConfig(root: string, classes: readonly string[], size: number): string {
  const names = ['background', ...classes];
  // A JSON list of strings or numbers is also a Python one.
  return `# A dataset config for mmsegmentation 1.x. Give the model num_classes=${names.length}.
data_root = "${root}"
crop_size = (${size}, ${size})
metainfo = dict(classes=${JSON.stringify(names)}, palette=${JSON.stringify(PALETTE.slice(0, names.length))})
dataset = dict(
    type="BaseSegDataset",
    data_root=data_root,
    metainfo=metainfo,
    data_prefix=dict(img_path="JPEGImages", seg_map_path="SegmentationClass"),
    img_suffix=".jpg",
    seg_map_suffix=".png",
)
load = [dict(type="LoadImageFromFile"), dict(type="LoadAnnotations")]
augment = [dict(type="RandomFlip", prob=0.5), dict(type="PhotoMetricDistortion")]
pack = [dict(type="PackSegInputs")]
train_dataloader = dict(
    batch_size=2,
    num_workers=2,
    sampler=dict(type="InfiniteSampler", shuffle=True),
    dataset=dict(dataset, ann_file="ImageSets/Segmentation/train.txt", pipeline=load + augment + pack),
)
val_dataloader = dict(
    batch_size=1,
    num_workers=2,
    sampler=dict(type="DefaultSampler", shuffle=False),
    dataset=dict(dataset, ann_file="ImageSets/Segmentation/val.txt", pipeline=load + pack),
)
test_dataloader = val_dataloader
val_evaluator = dict(type="IoUMetric", iou_metrics=["mIoU"])
test_evaluator = val_evaluator
`;
}
