"""Usage: dataset_masks.py READER DATASET OUTPUT.npz

Saves the class mask that an independent reader gives for each tile of a dataset, or with the reader "write-coco" has
Datumaro write a COCO dataset again, as RLE, into the directory OUTPUT. Datumaro needs a Python of its own.
"""

import pathlib
import sys

import datumaro
import numpy
import pycocotools.mask
import yaml
from PIL import Image
from pycocotools.coco import COCO


def read_with_pycocotools(root):
    for path in root.glob("annotations/*.json"):
        coco = COCO(path)
        for image in coco.imgs.values():
            mask = numpy.zeros((image["height"], image["width"]), "uint8")
            for annotation in coco.imgToAnns[image["id"]]:
                rle = coco.annToRLE(annotation)
                assert pycocotools.mask.area(rle) == annotation["area"], annotation["id"]
                assert pycocotools.mask.toBbox(rle).tolist() == annotation["bbox"], annotation["id"]
                mask[coco.annToMask(annotation) > 0] = annotation["category_id"]
            yield pathlib.Path(image["file_name"]).stem, mask


def read_with_datumaro(root):
    for item in datumaro.Dataset.import_from(str(root), "coco_instances").transform("polygons_to_masks"):
        mask = numpy.zeros(item.media.data.shape[:2], "uint8")
        for annotation in item.annotations:
            if annotation.type == datumaro.AnnotationType.mask:
                mask[annotation.image > 0] = annotation.label + 1
        yield item.id, mask


def read_yolo(root):
    """Datumaro reads only YOLO's boxes, so pycocotools fills the polygons."""
    config = yaml.safe_load((root / "data.yaml").read_text(encoding="utf-8"))
    assert config["names"] == {0: "building", 1: "在建"}, config
    for split in ("train", "val"):
        for path in (root / config[split]).iterdir():
            width, height = Image.open(path).size
            mask = numpy.zeros((height, width), "uint8")
            for row in (root / "labels" / split / f"{path.stem}.txt").read_text().splitlines():
                index, *coordinates = map(float, row.split())
                ring = (numpy.reshape(coordinates, (-1, 2)) * (width, height)).ravel().tolist()
                mask[pycocotools.mask.decode(pycocotools.mask.frPyObjects([ring], height, width))[..., 0] > 0] = index + 1
            yield path.stem, mask


READERS = {"pycocotools": read_with_pycocotools, "datumaro": read_with_datumaro, "yolo": read_yolo}
reader, dataset_path, output_path = sys.argv[1:]
if reader == "write-coco":
    datumaro.Dataset.import_from(dataset_path, "coco_instances").transform("polygons_to_masks").export(
        output_path, "coco_instances", save_media=True, segmentation_mode="mask"
    )
else:
    numpy.savez(output_path, **dict(READERS[reader](pathlib.Path(dataset_path))))
