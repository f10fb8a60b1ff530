"""ezdxf and GDAL read Rooftrace's CASS profile, and Rooftrace reads the DXF that they write."""

import json
import math
import pathlib
import tempfile
import unittest

import ezdxf
from files import EPSG, OWNER, TRANSFORM, run_rooftrace, write_labels
from osgeo import gdal, ogr

EAST, NORTH = TRANSFORM[0], TRANSFORM[3]


def create_feature(x, y, width, height, **properties):
    ring = [[EAST + x + u * width, NORTH + y + v * height] for u, v in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}}


class Cad(unittest.TestCase):
    def setUp(self):
        self.directory = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def convert_to_cass(self):
        features = [
            create_feature(2, 2, 10, 8, **{"id": 1, "class": "building", "结构": "混合", "storeys": 3}),
            create_feature(22, 2, 10, 8, **{"id": 2, "class": "under construction"}),
            create_feature(0, 0, 20, 15, **{"id": 1, "class": "homestead", "ZDDM": "533324JC00001", "owner": OWNER, "use": "072"}),
            create_feature(20, 0, 20, 15, **{"id": 2, "class": "homestead"}),
        ]
        crs = {"type": "name", "properties": {"name": f"EPSG:{EPSG}"}}
        source, output = self.directory / "survey.geojson", self.directory / "survey.cass.dxf"
        source.write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}))
        run_rooftrace("convert", source, "-o", output)
        return output

    def read_with_rooftrace(self, path):
        run_rooftrace("convert", path, "--vector-crs", EPSG, "-o", self.directory / "result.gpkg")
        source = ogr.Open(str(self.directory / "result.gpkg"))
        return [(layer.GetName(), feature.items(), feature.geometry().Area()) for layer in source for feature in layer]

    def test_ezdxf_reads_the_cass_profile(self):
        document = ezdxf.readfile(self.convert_to_cass())
        audit, model = document.audit(), document.modelspace()
        self.assertEqual([entry.message for entry in audit.errors + audit.fixes], [])
        self.assertEqual((document.encoding, document.appids.has_entry("SOUTH")), ("gbk", True))

        def list_codes(query):
            return [[value for _, value in entity.get_xdata("SOUTH")] for entity in model.query(query)]

        self.assertEqual(list_codes('LWPOLYLINE[layer=="JMD"]'), [["141161", 3], ["141300"]])
        self.assertEqual(list_codes('POLYLINE[layer=="JZD"]'), [["300000", "533324JC00001", OWNER, "072"], ["300000", "2", "", ""]])
        self.assertEqual([text.dxf.text for text in model.query('TEXT[layer=="ZJ"]')], ["混3", "建"])
        parcel = model.query("POLYLINE").first
        self.assertTrue(parcel.is_closed)
        self.assertEqual([(x - EAST, y - NORTH) for x, y, _ in parcel.points()], [(0, 15), (20, 15), (20, 0), (0, 0)])
        # The two parcels share two of their corners.
        self.assertEqual(len(model.query('CIRCLE[layer=="JZP"]')), 6)
        self.assertEqual([text.dxf.text for text in model.query('TEXT[layer=="JZP"]')], [f"J{i}" for i in range(1, 7)])

    def test_gdal_reads_the_cass_profile(self):
        source = ogr.Open(str(self.convert_to_cass()))
        rows = [(feature["Layer"], feature["Text"], feature.geometry().Clone()) for feature in source.GetLayer(0)]
        lengths = [(layer, round(geometry.Length(), 6)) for layer, _, geometry in rows if layer in ("JMD", "JZD")]
        self.assertEqual(lengths, [("JMD", 36), ("JMD", 36), ("JZD", 70), ("JZD", 70)])
        self.assertEqual([text for layer, text, _ in rows if layer == "ZJ"], ["混3", "建"])

    def test_rooftrace_reads_each_version_from_ezdxf(self):
        for version in ("R12", "R2000", "R2018"):
            with self.subTest(version):
                document = ezdxf.new(version)
                document.encoding = "gbk"
                document.appids.add("SOUTH")
                model = document.modelspace()
                corners = [(EAST, NORTH, 0), (EAST + 10, NORTH, 1), (EAST + 10, NORTH + 10, 0), (EAST, NORTH + 10, 0)]
                add_polyline = model.add_polyline2d if version == "R12" else model.add_lwpolyline
                polyline = add_polyline(corners, format="xyb", close=True, dxfattribs={"layer": "宗地"})
                polyline.set_xdata("SOUTH", [(1000, "300000"), (1000, "JC00001"), (1000, OWNER)])
                model.add_text("院落 ő", dxfattribs={"insert": (EAST + 5, NORTH + 5)})
                document.saveas(self.directory / "ezdxf.dxf")
                [(layer, values, area)] = self.read_with_rooftrace(self.directory / "ezdxf.dxf")
                self.assertEqual((layer, values["code"], values["owner"], values["label"]), ("宗地", "JC00001", OWNER, "院落 ő"))
                self.assertAlmostEqual(area, 100 + 12.5 * math.pi, delta=0.01)

    def test_rooftrace_reads_the_hatches_of_gdal(self):
        features = write_labels(self.directory / "labels.geojson")
        gdal.VectorTranslate(str(self.directory / "gdal.dxf"), str(self.directory / "labels.geojson"), format="DXF", SQLStatement="SELECT '0' AS Layer FROM labels")
        areas = [round(area, 3) for _, _, area in self.read_with_rooftrace(self.directory / "gdal.dxf")]
        self.assertEqual(areas, [14 * 10 - 2 * 4] * len(features))
