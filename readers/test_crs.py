"""Rooftrace reads every EPSG coordinate system, in five encodings, as PROJ does, or refuses it."""

import base64
import collections
import json
import math
import pathlib
import re
import subprocess
import unittest

from osgeo import gdal, osr

gdal.UseExceptions()
osr.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")

MAX_PROJECTION_ERROR_METRES = 0.5
MAX_WGS84_ERROR_METRES = 2
MIN_READ_FRACTION = 0.97


def load_crs(text):
    crs = osr.SpatialReference()
    crs.SetFromUserInput(text)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def export_wkt(crs, dialect):
    """WKT without identifiers, so that the reader cannot look the system up by its code."""
    try:
        return re.sub(r',(AUTHORITY|ID)\["EPSG",[^]]*]', "", crs.ExportToWkt([f"FORMAT={dialect}", "MULTILINE=NO"]))
    except RuntimeError:
        return None


def encode_geotiff(crs):
    dataset = gdal.GetDriverByName("GTiff").Create("/vsimem/crs.tif", 1, 1)
    dataset.SetGeoTransform([0, 2, 0, 0, 0, -2])
    dataset.SetSpatialRef(crs)
    dataset = None
    content = bytes(gdal.VSIGetMemFileBuffer_unsafe("/vsimem/crs.tif"))
    gdal.GetDriverByName("GTiff").Delete("/vsimem/crs.tif")
    return base64.b64encode(content).decode()


def make_case(info, to_wgs84):
    """A point inside the system's area of use, with its longitude and latitude on the own datum and on WGS 84."""
    crs = load_crs(f"EPSG:{info.code}")
    base = crs.CloneGeogCS()
    degrees_per_unit, meridian = math.degrees(base.GetAngularUnits()), float(base.GetAttrValue("PRIMEM", 1))
    width = (info.east_lon_degree - info.west_lon_degree) % 360 or 360
    lon_lat = [(info.west_lon_degree + 0.7 * width + 180) % 360 - 180, 0.4 * info.south_lat_degree + 0.6 * info.north_lat_degree]
    native = [(lon_lat[0] - meridian) / degrees_per_unit, lon_lat[1] / degrees_per_unit]
    base.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    if base.GetName() not in to_wgs84:
        to_wgs84[base.GetName()] = osr.CoordinateTransformation(base, load_crs("EPSG:4326"))
    # Dropping only the outermost identifier makes GDAL write the projection as user-defined keys.
    anonymous = json.loads(crs.ExportToPROJJSON())
    for node in (anonymous, anonymous.get("conversion", {})):
        node.pop("id", None)
        node["name"] = "unnamed"
    return {
        "code": info.code,
        "position": osr.CoordinateTransformation(base, crs).TransformPoint(*native)[:2],
        "lonLat": lon_lat,
        "wgs84": to_wgs84[base.GetName()].TransformPoint(*native)[:2],
        "geotiffs": {"GeoTIFF code": encode_geotiff(crs), "GeoTIFF user-defined": encode_geotiff(load_crs(json.dumps(anonymous)))},
        "texts": {dialect: export_wkt(crs, dialect) for dialect in ("WKT1_GDAL", "WKT1_ESRI", "WKT2_2019")},
    }


def list_cases():
    to_wgs84 = {}
    for info in osr.GetCRSInfoListFromDatabase("EPSG"):
        if info.type not in (osr.OSR_CRS_TYPE_PROJECTED, osr.OSR_CRS_TYPE_GEOGRAPHIC_2D):
            continue
        try:
            yield make_case(info, to_wgs84)
        except RuntimeError:
            continue  # PROJ itself does not implement the method.


def measure_distance(a, b):
    return 111_320 * math.hypot(((a[0] - b[0] + 180) % 360 - 180) * math.cos(math.radians(a[1])), a[1] - b[1])


def compare(cases):
    """Returns the disagreements with PROJ, and the number of systems read for each encoding."""
    script = pathlib.Path(__file__).with_name("read-crs.ts")
    output = subprocess.run(["node", script], input=json.dumps(cases), capture_output=True, text=True, check=True).stdout
    errors, read_counts = [], collections.Counter()
    for case, results in zip(cases, json.loads(output), strict=True):
        for encoding, result in results.items():
            read_counts[encoding] += 1
            for key, limit in (("lonLat", MAX_PROJECTION_ERROR_METRES), ("wgs84", MAX_WGS84_ERROR_METRES)):
                distance = measure_distance(case[key], [math.nan if value is None else value for value in result[key]]) if key in result else 0
                if not distance < limit:
                    errors.append(f"EPSG:{case['code']} as {encoding}: {key} is {distance:.1f} m from PROJ's")
    return errors, read_counts


class CoordinateSystems(unittest.TestCase):
    def test_each_system_agrees_with_proj_or_is_refused(self):
        cases = list(list_cases())
        errors, read_counts = compare(cases)
        print(f"Systems read, of {len(cases)}: {dict(read_counts)}")
        self.assertEqual(errors, [])
        self.assertEqual(len(read_counts), 5)
        self.assertGreater(min(read_counts.values()), MIN_READ_FRACTION * len(cases))
