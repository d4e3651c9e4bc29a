"""python3 c_interface_test.py SYLVA LIBRARY: the C interface, through the example's ctypes bindings."""

import json
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))
import grow_tree  # noqa: E402

PROGRAM, LIBRARY = sys.argv[1], grow_tree.load(sys.argv[2])


def exported(*words):
    """The positions and the indices of each primitive of the finest level."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tree.glb")
        subprocess.run([PROGRAM, "tree", *words, "--lod", "0", "--texture-size", "32", "-o", path], check=True)
        data = path.read_bytes()
    length, = struct.unpack_from("<I", data, 12)
    root = json.loads(data[20:20 + length])

    def values(index):
        accessor = root["accessors"][index]
        kind = {5123: "H", 5125: "I", 5126: "f"}[accessor["componentType"]]
        count = accessor["count"] * (3 if accessor["type"] == "VEC3" else 1)
        start = 28 + length + root["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        return list(struct.unpack_from(f"<{count}{kind}", data, start))

    return [(values(part["attributes"]["POSITION"]), values(part["indices"]))
            for part in root["meshes"][0]["primitives"]]


class CInterface(unittest.TestCase):
    def test_gives_the_programs_vertices(self):
        for preset in ("Oak Medium", "Pine Small", "Birch Medium"):
            bark, leaves = exported(preset, "--seed", "7")
            self.assertGreater(len(bark[0]), 1000)
            self.assertTrue(grow_tree.grow(LIBRARY, preset, {"seed": 7}, grow_tree.BARK) == bark, preset)
            self.assertTrue(grow_tree.grow(LIBRARY, preset, {"seed": 7}, grow_tree.LEAVES) == leaves, preset)

    def test_a_failure_is_a_message(self):
        for preset, options, part, cause in (("Oak Medum", {}, 0, "Oak Medium"), ("Oak Small", {"seed": []}, 0, "seed"),
                                             ("Oak Small", {"leaves": {"count": 10**7}}, 0, "options_json"),
                                             ("Oak Small", {}, 3, "part is 3")):
            with self.assertRaisesRegex(ValueError, cause):
                grow_tree.grow(LIBRARY, preset, options, part)

    def test_null_and_bad_text_are_messages(self):
        self.assertEqual(LIBRARY.sylva_mesh(None, 0, 0, grow_tree.Mesh()), 0)
        self.assertEqual(LIBRARY.sylva_error(), b"tree is null")
        self.assertIsNone(LIBRARY.sylva_grow(None, b'{"seed": \xff'))
        self.assertIn(b"options_json:1:", LIBRARY.sylva_error())


unittest.main(argv=sys.argv[:1])
