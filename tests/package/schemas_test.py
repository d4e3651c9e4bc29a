"""python3 schemas_test.py SYLVA: the schemas accept what Sylva reads, and catch mistakes."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft7Validator


def sylva(*words):
    return subprocess.run([sys.argv[1], *words], check=True, capture_output=True, text=True).stdout


TREE, SCENE = (json.loads(sylva("list", f"{kind}-schema")) for kind in ("tree", "scene"))


def faults(schema, document):
    return [f"{list(fault.path)}: {fault.message:.200}" for fault in Draft7Validator(schema).iter_errors(document)]


class Schemas(unittest.TestCase):
    def test_are_schemas(self):
        Draft7Validator.check_schema(TREE)
        Draft7Validator.check_schema(SCENE)

    def test_every_preset_is_valid(self):
        with tempfile.TemporaryDirectory() as folder:
            paths = sylva("tree", "all", "-o", f"{folder}/{{name}}.json").splitlines()
            self.assertGreater(len(paths), 16)
            for path in paths:
                self.assertEqual(faults(TREE, json.loads(Path(path).read_text())), [], path)

    def test_every_built_in_scene_is_valid(self):
        for name in sylva("list", "scenes").split():
            text = (Path(__file__).resolve().parents[2] / "scenes" / f"{name}.json").read_text()
            self.assertEqual(faults(SCENE, json.loads(re.sub("//.*", "", text))), [], name)

    def test_a_colour_may_be_text(self):
        tree = {"bark": {"tint": "0xc0a080"}, "sylva": {"lowPoly": {"autumnColor": "#aa5500"}}}
        self.assertEqual(faults(TREE, tree), [])

    def test_mistakes_are_caught(self):
        for schema, document in ((TREE, {"leavs": {}}), (TREE, {"leaves": {"count": "many"}}),
                                 (SCENE, {"terrain": {"size": -1}}), (SCENE, {"render": {"quality": "best"}}),
                                 (SCENE, {"species": [{"options": {"seed": "x"}}]}), (SCENE, {"version": 99})):
            self.assertEqual(len(faults(schema, document)), 1, document)


unittest.main(argv=sys.argv[:1])
