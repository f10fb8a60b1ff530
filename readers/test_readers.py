"""GDAL, torchvision and Datumaro read what Rooftrace writes, and Rooftrace reads what GDAL writes."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest
import zipfile

import numpy
from files import EPSG, FIELD, HEIGHT, NOTE, OWNER, TRANSFORM, WIDTH, create_crs, rasterise, run_rooftrace, write_image, write_labels
from osgeo import gdal, ogr
from osgeo_utils.samples import validate_gpkg
from torchvision.datasets import VOCDetection, VOCSegmentation


def setUpModule():
    global directory, image, labels, features
    temporary_directory = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(temporary_directory.cleanup)
    directory = pathlib.Path(temporary_directory.name)
    image, labels = directory / "village.tif", directory / "labels.geojson"
    write_image(image)
    features = write_labels(labels)


def read_layer(path):
    source = ogr.Open(str(path))
    layer = source.GetLayer(0)
    reference = layer.GetSpatialRef()
    return reference and reference.Clone(), [(feature.items(), feature.geometry() and feature.geometry().Clone()) for feature in layer]


class Vectors(unittest.TestCase):
    def assert_same_polygons(self, actual):
        self.assertEqual(len(actual), len(features))
        for (_, geometry), feature in zip(actual, features):
            self.assertTrue(geometry.IsValid())
            geometry.TransformTo(create_crs(EPSG))
            expected = ogr.CreateGeometryFromJson(json.dumps(feature["geometry"]))
            self.assertTrue(expected.Boundary().Buffer(0.001).Contains(geometry.Boundary()))
            self.assertAlmostEqual(geometry.Area(), expected.Area(), delta=0.01)

    def test_gis_formats(self):
        cases = [
            ("a.gpkg", EPSG, []),
            ("b.gpkg", 32647, ["--to-crs", "32647"]),
            ("c.gpkg", None, ["--to-crs", "+proj=tmerc +lon_0=98.5 +x_0=500000 +ellps=GRS80"]),
            ("d.shp", EPSG, ["--encoding", "gbk"]),
            ("e.shp", 4490, ["--to-crs", "4490"]),
            ("f.geojson", 4326, []),
            ("g.geojson", EPSG, ["--to-crs", EPSG]),
            ("h.kml", 4326, []),
        ]
        for name, code, flags in cases:
            with self.subTest(name):
                run_rooftrace("convert", labels, "-o", directory / name, *flags)
                reference, actual = read_layer(directory / name)
                self.assertEqual(reference.GetAuthorityCode(None), code and str(code))
                self.assert_same_polygons(actual)
                values = actual[2][0]
                self.assertEqual([values[key] for key in ("id", "class", "owner", "code", "note")], [3, "在建", OWNER, "007", NOTE])
                self.assertEqual(values.get(FIELD, values.get(FIELD[:3])), 120.5)

    def test_geopackage_follows_the_standard(self):
        run_rooftrace("convert", labels, "-o", directory / "valid.gpkg")
        self.assertEqual(validate_gpkg.check(str(directory / "valid.gpkg"), abort_at_first_error=False), [])

    def test_dxf(self):
        run_rooftrace("convert", labels, "-o", directory / "a.dxf")
        _, (outer, hole, label, *others) = read_layer(directory / "a.dxf")
        self.assertEqual((len(others), label[0]["Text"], others[3][0]["Layer"]), (3 * len(features) - 3, f"1 {OWNER}", "在建"))
        numpy.testing.assert_allclose([point[:2] for point in outer[1].GetPoints()], features[0]["geometry"]["coordinates"][0], rtol=0, atol=0.001)
        self.assertTrue(hole[1].IsRing())

    def test_tables(self):
        for name, note in [("a.xlsx", NOTE), ("a.csv", f"'{NOTE}")]:
            with self.subTest(name):
                run_rooftrace("convert", labels, "-o", directory / name)
                _, rows = read_layer(directory / name)
                values = rows[0][0]
                self.assertEqual((len(rows), values["owner"], values["code"], values["note"]), (len(features), OWNER, "007", note))
                self.assertEqual([float(values[key]) for key in ("area_m2", "area_mu", "grid_m2")], [132, 0.198, 132])

    def test_values_arrive_as_typed(self):
        values = {"village": 420106001002, "unit": 420100001002003001, "owner": "constructor", "fee": "€5 测试", "ratio": 1 / 3}
        source = directory / "values.geojson"
        collection = json.loads(labels.read_text(encoding="utf-8"))
        parts = [feature["geometry"]["coordinates"] for feature in features[:2]]
        collection["features"] = [{"type": "Feature", "properties": values, "geometry": {"type": "MultiPolygon", "coordinates": parts}}]
        source.write_text(json.dumps(collection), encoding="utf-8")
        for name, *flags in [("v.gpkg",), ("v.shp",), ("gbk.shp", "--encoding", "gbk"), ("v.geojson",), ("v.kml",), ("v.xlsx",)]:
            with self.subTest(name):
                run_rooftrace("convert", source, "-o", directory / name, *flags)
                _, [(actual, geometry)] = read_layer(directory / name)
                # KML and Excel have no 64-bit integers, so the code is text there.
                self.assertEqual({key: int(actual[key]) if key == "unit" else actual[key] for key in values}, values)
                if geometry:
                    self.assertEqual((geometry.GetGeometryCount(), geometry.IsValid()), (2, True))

    def test_dates_keep_their_type(self):
        source = ogr.GetDriverByName("GPKG").CreateDataSource(str(directory / "dates.gpkg"))
        layer = source.CreateLayer("dates", create_crs(EPSG), ogr.wkbPolygon)
        layer.CreateField(ogr.FieldDefn("issued", ogr.OFTDate))
        for date in ["2021-03-01", None]:
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(ogr.CreateGeometryFromJson(json.dumps(features[0]["geometry"])))
            feature["issued"] = date
            layer.CreateFeature(feature)
        source = None
        for name in ["dated.gpkg", "dated.shp", "dated.xlsx"]:
            with self.subTest(name):
                run_rooftrace("convert", directory / "dates.gpkg", "-o", directory / name)
                self.assertEqual([values["issued"] for values, _ in read_layer(directory / name)[1]], ["2021/03/01", None])

    def test_dxf_labels_in_any_script(self):
        owners = ["张三", "राम", "Müller {50%%}"]
        collection = json.loads(labels.read_text(encoding="utf-8"))
        collection["features"] = [{**feature, "properties": {"owner": owner}} for feature, owner in zip(features, owners)]
        (directory / "scripts.geojson").write_text(json.dumps(collection), encoding="utf-8")
        run_rooftrace("convert", directory / "scripts.geojson", "-o", directory / "scripts.dxf")
        self.assertEqual([values["Text"] for values, _ in read_layer(directory / "scripts.dxf")[1] if values["Text"]], owners)

    def test_a_given_datum_shift_is_projs(self):
        shift = "24,-123,-94,0.02,-0.25,-0.13,1.1"
        old = create_crs(2430)
        old.ImportFromProj4(f"+proj=tmerc +lon_0=99 +x_0=500000 +ellps=krass +towgs84={shift}")
        expected = ogr.CreateGeometryFromJson(json.dumps(features[0]["geometry"]))
        # PROJ knows no way from CGCS2000 to WGS 84, and would then leave the shift out.
        source = create_crs(EPSG)
        source.ImportFromProj4("+proj=tmerc +lon_0=99 +x_0=33500000 +ellps=GRS80 +towgs84=0,0,0")
        expected.AssignSpatialReference(source)
        run_rooftrace("convert", labels, "-o", directory / "old.gpkg", "--to-crs", "2430", "--shift", shift)
        _, actual = read_layer(directory / "old.gpkg")
        expected.TransformTo(old)
        self.assertTrue(expected.Boundary().Buffer(0.001).Contains(actual[0][1].Boundary()))

    def test_rooftrace_reads_gdals_files(self):
        cases = {
            "from.gpkg": {"dstSRS": "EPSG:3857", "geometryType": "MULTIPOLYGON25D"},
            "from.shp": {"layerCreationOptions": ["ENCODING=CP936"], "selectFields": ["id", "class", "owner"]},
            "from.kml": {"format": "KML", "dstSRS": "EPSG:4326"},
        }
        for name, options in cases.items():
            with self.subTest(name):
                gdal.VectorTranslate(str(directory / name), str(labels), **options)
                run_rooftrace("convert", directory / name, "-o", directory / f"{name}.back.gpkg")
                _, actual = read_layer(directory / f"{name}.back.gpkg")
                self.assert_same_polygons(actual)
                self.assertEqual((actual[2][0]["class"], actual[2][0]["owner"]), ("在建", OWNER))


class Rasters(unittest.TestCase):
    def assert_on_the_grid(self, path):
        raster = gdal.Open(str(path))
        self.assertEqual((raster.GetGeoTransform(), raster.GetSpatialRef().GetAuthorityCode(None)), (TRANSFORM, str(EPSG)))
        self.assertEqual((raster.RasterXSize, raster.RasterYSize), (WIDTH, HEIGHT))
        return raster

    def test_building_mask(self):
        run_rooftrace("convert", labels, "--image", image, "-o", directory / "mask.tif")
        mask = self.assert_on_the_grid(directory / "mask.tif")
        numpy.testing.assert_array_equal(mask.ReadAsArray(), rasterise(labels, TRANSFORM, WIDTH, HEIGHT))
        numpy.testing.assert_array_equal(mask.GetRasterBand(1).GetOverview(0).ReadAsArray(), mask.ReadAsArray()[::2, ::2])

    def test_lifted_image_and_shadow_mask(self):
        run_rooftrace("deshadow", image, "--strength", 0, "-o", directory / "lifted.tif", "--mask", directory / "shadows.tif")
        numpy.testing.assert_array_equal(self.assert_on_the_grid(directory / "lifted.tif").ReadAsArray()[:3], gdal.Open(str(image)).ReadAsArray())
        self.assertLessEqual(set(numpy.unique(self.assert_on_the_grid(directory / "shadows.tif").ReadAsArray())), {0, 255})


class Voc(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        run_rooftrace("export-voc", image, "--labels", labels, "-o", directory / "voc.zip", "--augment")
        zipfile.ZipFile(directory / "voc.zip").extractall(directory / "voc")
        cls.root = directory / "voc/VOCdevkit/VOC2012"
        cls.tiles = json.loads((cls.root / "manifest.json").read_text(encoding="utf-8"))["tiles"]

    def test_masks_are_gdals_and_boxes_fit_them(self):
        masks, boxes = (kind(str(directory / "voc"), "2012", "trainval") for kind in (VOCSegmentation, VOCDetection))
        self.assertEqual(len(masks), len(self.tiles))
        # A stride of 11 samples every flip and rotation.
        for i in range(0, len(masks), 11):
            tile, (tile_image, mask), (_, annotation) = self.tiles[i], masks[i], boxes[i]
            self.assertEqual((tile_image.size, mask.mode), ((512, 512), "P"))
            values = numpy.array(mask)
            known = values != 255
            numpy.testing.assert_array_equal(values[known], rasterise(labels, tile["geoTransform"], 512, 512)[known])
            boxed = numpy.zeros_like(known)
            for item in annotation["annotation"]["object"]:
                left, top, right, bottom = (int(item["bndbox"][side]) for side in ("xmin", "ymin", "xmax", "ymax"))
                boxed[top - 1 : bottom, left - 1 : right] = True
            self.assertFalse((known & (values > 0) & ~boxed).any())

    def test_voc2007(self):
        run_rooftrace("export-voc", image, "--labels", labels, "-o", directory / "old", "--voc2007")
        self.assertEqual(len(VOCSegmentation(str(directory / "old"), "2007", "val")), sum(tile["split"] == "val" for tile in self.tiles))

    def test_datumaro(self):
        script = pathlib.Path(__file__).with_name("count_with_datumaro.py")
        counts = json.loads(subprocess.check_output([os.environ["DATUMARO_PYTHON"], script, self.root]).splitlines()[-1])
        val = sum(tile["split"] == "val" for tile in self.tiles)
        self.assertGreater(val, 0)
        self.assertEqual(counts, {task: {"tiles": val, "labels": ["building", "在建"]} for task in ("voc_segmentation", "voc_detection")})

    def test_trainers_files(self):
        config = {}
        exec((self.root / "mmseg_dataset.py").read_text(encoding="utf-8"), config)
        self.assertEqual(config["metainfo"]["classes"], ["background", "building", "在建"])
        listed = (self.root / "train_list.txt").read_text().split()
        self.assertTrue(listed and all((self.root / path).exists() for path in listed))
