"""Python's ONNX Runtime runs each exported model as Deepness would, and agrees with TensorFlow.js."""

import json
import pathlib
import subprocess
import tempfile
import unittest

import numpy
import onnx
import onnxruntime

DIRECTORY = pathlib.Path(__file__).resolve().parent
TOLERANCE = 1e-4


def draw_tile(size):
    """Noisy grass with three gabled roofs that cast shadows, as RGB from 0 to 255."""
    tile = numpy.full((size, size, 3), (88, 112, 64), float)
    for index, colour in enumerate([(70, 110, 190), (180, 90, 70), (190, 190, 195)]):
        top, left = 40 + 90 * index, 50 + 80 * index
        tile[top + 6 : top + 50, left + 6 : left + 70] *= 0.4
        tile[top : top + 44, left : left + 64] = colour
        tile[top : top + 22, left : left + 64] *= 0.8
    return tile + numpy.random.default_rng(1).normal(0, 4, tile.shape)


class OnnxExport(unittest.TestCase):
    def check_model(self, name):
        directory = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        path, input_path, output_path = (directory / file for file in ("model.onnx", "input", "output"))
        subprocess.run(["node", DIRECTORY.parent / "dist/cli/rooftrace.js", "export-model", name, "-o", path], check=True)
        onnx.checker.check_model(path, full_check=True)

        session = onnxruntime.InferenceSession(path)
        metadata = {key: json.loads(value) for key, value in session.get_modelmeta().custom_metadata_map.items()}
        self.assertEqual(metadata["model_type"], "Segmentor")
        self.assertEqual(metadata["class_names"], {"0": "background", "1": "building", "2": "edge"})
        size = metadata["tile_size"]
        tile = ((draw_tile(size) / 255 - metadata["standardization_mean"]) / metadata["standardization_std"]).astype("f")
        [[channels]] = session.run(None, {session.get_inputs()[0].name: tile.transpose(2, 0, 1)[None]})

        tile.tofile(input_path)
        subprocess.run(["node", DIRECTORY / "predict-tile.ts", name, input_path, output_path], check=True)
        roof, edge = numpy.fromfile(output_path, "f").reshape(size, size, 2).transpose(2, 0, 1)
        self.assertGreater(roof.max(), 0.5)
        expected = [1 - roof, roof, edge * numpy.maximum(roof, 1 - roof)]
        print(f"largest difference {numpy.abs(channels - expected).max():.1e}", end=" ")
        numpy.testing.assert_allclose(channels, expected, rtol=0, atol=TOLERANCE)
        self.assertEqual(set(channels.argmax(0).flat), {0, 1})

    def test_fast(self):
        self.check_model("fast")

    def test_accurate(self):
        self.check_model("accurate")
