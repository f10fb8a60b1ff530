"""pycocotools and Datumaro read Rooftrace's COCO and YOLO datasets, and their masks equal those of its VOC export."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy
from files import run_rooftrace, write_image, write_labels
from osgeo import gdal


def run_reader(*arguments):
    script = pathlib.Path(__file__).with_name("dataset_masks.py")
    subprocess.run([os.environ["DATUMARO_PYTHON"], script, *arguments], check=True, stdout=subprocess.DEVNULL)


def read_voc_masks(root):
    """Void becomes background, as it does in the other formats."""
    masks = {path.stem: gdal.Open(str(path)).ReadAsArray() for path in root.glob("*/*/SegmentationClass/*.png")}
    return {name: numpy.where(mask == 255, 0, mask) for name, mask in masks.items()}


class Datasets(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.directory = pathlib.Path(temporary.name)
        image, labels = cls.directory / "village.tif", cls.directory / "labels.geojson"
        write_image(image)
        write_labels(labels)
        for name in ("voc", "coco", "yolo"):
            run_rooftrace(f"export-{name}", image, "--labels", labels, "--stride", 512, "-o", cls.directory / name)
        for name in ("coco", "yolo"):
            run_rooftrace(f"export-{name}", cls.directory / "voc", "-o", cls.directory / f"converted-{name}")
        cls.expected = read_voc_masks(cls.directory / "voc")

    def assert_same_masks(self, masks):
        self.assertEqual(sorted(masks), sorted(self.expected))
        for name, expected in self.expected.items():
            numpy.testing.assert_array_equal(masks[name], expected, name)

    def test_labels_include_polygons_and_rle(self):
        annotations = json.loads((self.directory / "coco/annotations/instances_train.json").read_bytes())["annotations"]
        self.assertEqual({type(annotation["segmentation"]) for annotation in annotations}, {list, dict})

    def test_readers_give_the_voc_masks(self):
        for reader, name in [("pycocotools", "coco"), ("datumaro", "coco"), ("yolo", "yolo")]:
            for dataset in (name, f"converted-{name}"):
                with self.subTest(reader=reader, dataset=dataset):
                    run_reader(reader, self.directory / dataset, self.directory / "masks.npz")
                    with numpy.load(self.directory / "masks.npz") as masks:
                        self.assert_same_masks(masks)

    def test_rooftrace_reads_datumaros_coco(self):
        run_reader("write-coco", self.directory / "coco", self.directory / "datumaro")
        run_rooftrace("export-voc", self.directory / "datumaro", "-o", self.directory / "from-datumaro")
        self.assert_same_masks(read_voc_masks(self.directory / "from-datumaro"))
