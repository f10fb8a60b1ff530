import type { DatasetFormat } from '../../formats/dataset/dataset.ts';

export const FORMAT_LABELS: Record<DatasetFormat, string> = { voc: 'PASCAL VOC', coco: 'COCO', yolo: 'YOLO-seg' };
