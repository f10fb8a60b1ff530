"""Prints what Datumaro finds in a VOC dataset's validation split. Its libraries need a Python of their own."""

import json
import sys

import datumaro


def count(task):
    dataset = datumaro.Dataset.import_from(sys.argv[1], task)
    names = dataset.categories()[datumaro.AnnotationType.label]
    items = list(dataset.get_subset("val"))
    labels = {names[annotation.label].name for item in items for annotation in item.annotations}
    return {"tiles": len(items), "labels": sorted(labels - {"background", "ignored"})}


print(json.dumps({task: count(task) for task in ("voc_segmentation", "voc_detection")}))
