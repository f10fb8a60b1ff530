"""Usage: baseline.py IMAGE LABELS.geojson FOLDER

What the benchmark compares VOC export with: a plain rasterio and Pillow loop, in a process for each core.
It prints how many tiles it wrote. Needs: pip install rasterio pillow
"""
import json
import os
import sys
from multiprocessing import Pool

import numpy as np
import rasterio
from PIL import Image
from rasterio import features, warp, windows

SIZE, STRIDE = 512, 256
BOX = "<object><name>building</name><bndbox><xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax></bndbox></object>"
image_path, labels_path, output_directory = sys.argv[1:]

with rasterio.open(image_path) as image, open(labels_path) as labels:
    shapes = warp.transform_geom("EPSG:4326", image.crs, [one["geometry"] for one in json.load(labels)["features"]])
    tops = np.arange(0, image.height - SIZE + 1, STRIDE)
bounds = np.array([features.bounds(shape) for shape in shapes])


def save_mask(values, path):
    mask = Image.fromarray(values)
    mask.putpalette([0, 0, 0, 128, 0, 0] * 128)
    mask.save(path)


def cut(source, window):
    west, south, east, north = source.window_bounds(window)
    near = np.flatnonzero((bounds[:, 0] < east) & (bounds[:, 2] > west) & (bounds[:, 1] < north) & (bounds[:, 3] > south))
    if len(near) == 0:
        return 0
    numbered = [(shapes[index], number) for number, index in enumerate(near[:254], 1)]
    transform = source.window_transform(window)
    objects = features.rasterize(numbered, (SIZE, SIZE), transform=transform, dtype="uint8")
    if not objects.any():
        return 0
    stem = f"{output_directory}/{window.row_off}_{window.col_off}"
    Image.fromarray(source.read((1, 2, 3), window=window).transpose(1, 2, 0)).save(f"{stem}.jpg", quality=95)
    save_mask(np.minimum(objects, 1), f"{stem}_class.png")
    save_mask(objects, f"{stem}_object.png")
    boxes = [BOX.format(*(~transform * box[[0, 3]]), *(~transform * box[[2, 1]])) for box in bounds[near]]
    with open(f"{stem}.xml", "w") as annotation:
        annotation.write(f"<annotation>{''.join(boxes)}</annotation>")
    return 1


def cut_rows(own_tops):
    with rasterio.open(image_path) as source:
        lefts = range(0, source.width - SIZE + 1, STRIDE)
        return sum(cut(source, windows.Window(left, top, SIZE, SIZE)) for top in own_tops for left in lefts)


if __name__ == "__main__":
    os.makedirs(output_directory)
    with Pool() as pool:
        print(sum(pool.map(cut_rows, np.array_split(tops, os.cpu_count()))))
