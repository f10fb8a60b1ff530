"""Inputs that GDAL makes, and a way to run Rooftrace on them."""

import json
import math
import pathlib
import random
import subprocess

import numpy
from osgeo import gdal, ogr, osr

gdal.UseExceptions()
ogr.UseExceptions()

ROOFTRACE = pathlib.Path(__file__).resolve().parent.parent / "dist/cli/rooftrace.js"
EPSG, WIDTH, HEIGHT = 4521, 2000, 1400
TRANSFORM = (33491200.0, 0.1, 0.0, 3152400.0, 0.0, -0.1)
OWNER, FIELD, NOTE = "张三", "宅基地面积", "=1+1 <b>&"


def run_rooftrace(*arguments):
    subprocess.run(["node", ROOFTRACE, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def create_crs(code):
    reference = osr.SpatialReference()
    reference.ImportFromEPSG(code)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


def write_image(path):
    image = gdal.GetDriverByName("GTiff").Create(str(path), WIDTH, HEIGHT, 3)
    image.SetGeoTransform(TRANSFORM)
    image.SetSpatialRef(create_crs(EPSG))
    for band in (1, 2, 3):
        image.GetRasterBand(band).WriteArray(numpy.indices((HEIGHT, WIDTH)).sum(0) // band % 200 + 20)


def write_labels(path):
    """Rotated houses of two classes, each with a courtyard."""
    rng = random.Random(1)

    def create_ring(x, y, angle, width, depth):
        corners = [(-width, -depth), (width, -depth), (width, depth), (-width, depth), (-width, -depth)]
        cos, sin = math.cos(angle), math.sin(angle)
        return [[TRANSFORM[0] + x + u * cos - v * sin, TRANSFORM[3] - y + u * sin + v * cos] for u, v in corners]

    def create_feature(number, kind, rings):
        properties = {"id": number, "class": kind, "owner": OWNER, FIELD: 120.5, "code": "007", "note": NOTE}
        return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": rings}}

    placements = [(x + rng.random(), y + rng.random(), rng.random() * 3) for x in range(15, 190, 23) for y in range(15, 130, 23)]
    features = [
        create_feature(i + 1, "在建" if i % 3 == 2 else "building", [create_ring(*placement, 7, 5), create_ring(*placement, 1, 2)[::-1]])
        for i, placement in enumerate(placements)
    ]
    name = {"type": "name", "properties": {"name": f"urn:ogc:def:crs:EPSG::{EPSG}"}}
    path.write_text(json.dumps({"type": "FeatureCollection", "crs": name, "features": features}), encoding="utf-8")
    return features


def rasterise(labels, transform, width, height):
    mask = gdal.GetDriverByName("MEM").Create("", width, height, 1)
    mask.SetGeoTransform(transform)
    mask.SetSpatialRef(create_crs(EPSG))
    for value, kind in enumerate(["building", "在建"], 1):
        gdal.Rasterize(mask, str(labels), burnValues=[value], where=f"class = '{kind}'")
    return mask.ReadAsArray()
