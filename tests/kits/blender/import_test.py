"""Tests the Blender add-on against values read from the files themselves.

blender -b --factory-startup --python-exit-code 1 -P import_test.py -- PATH_TO_SYLVA [FOLDER_FOR_PICTURES] [--eevee]

Eevee needs a display, so its pictures are taken only with --eevee.
"""

import functools
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import quote

import addon_utils
import bpy
import numpy
from mathutils import Quaternion, Vector
from numpy.testing import assert_allclose

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "kits" / "blender"))

WORDS = sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else []
ENGINES = ["CYCLES", "BLENDER_EEVEE"] if "--eevee" in WORDS else ["CYCLES"]
PATHS = [Path(word).resolve() for word in WORDS if word != "--eevee"]
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
PICTURES = PATHS[1] if len(PATHS) > 1 else FOLDER

ODD_SPECIES = "it's a \"bush\" / a\\b"
POND = (10, -8)
SCENE = {
    "terrain": {"size": 48}, "horizon": {"trees": 0, "distance": 0}, "render": {"quality": "low"}, "cover": [],
    "species": [{"name": "oak", "tree": "Oak Small", "seeds": [1, 2], "height": 9},
                {"name": ODD_SPECIES, "tree": "Bush 1", "seeds": [1], "height": 3}],
    "stands": [{"density": 150, "mix": [{"species": "oak"}, {"species": ODD_SPECIES}]}],
    "clearings": [], "trees": [{"species": "oak", "position": [-15, 12]}],
    "water": {"ponds": [{"area": {"points": [POND], "radius": 7}}]},
    "props": [{"name": "boulders", "density": 60, "scale": [1, 2.5]}],
}


class Glb:
    """A reader that shares nothing with the add-on's or Blender's."""

    def __init__(self, path):
        self.path = path
        data = path.read_bytes()
        end = 20 + int.from_bytes(data[12:16], "little")
        self.json, self.binary = json.loads(data[20:end]), data[end + 8:]
        self.about = self.json["asset"]["extras"]["sylva"]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0):][:view["byteLength"]]

    def values(self, index):
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        data = self.view(accessor["bufferView"])
        return numpy.frombuffer(data, kind, accessor["count"] * width, accessor.get("byteOffset", 0)).reshape(-1, width)

    def corners(self, mesh, attribute):
        return numpy.vstack([self.values(part["attributes"][attribute])[self.values(part["indices"]).ravel()]
                             for part in self.json["meshes"][mesh]["primitives"]])

    def children(self, name):
        root = next(node for node in self.json["nodes"] if node.get("name") == name and "children" in node)
        return [self.json["nodes"][index] for index in root["children"]]

    def save_as(self, name):
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN")
        (FOLDER / name).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body) + len(self.binary))
                                    + body + self.binary)
        return FOLDER / name


@functools.cache
def written(name, *words):
    subprocess.run([PATHS[0], *words, "-o", FOLDER / name], check=True, stdout=subprocess.DEVNULL,
                   env={"SYLVA_CACHE_DIR": str(FOLDER / "cache"), **os.environ})
    return FOLDER / name


def oak():
    return Glb(written("oak.glb", "tree", "Oak Small", "--production", "--texture-size", "256"))


def small_tree(name, *words):
    return written(name, "tree", *words, "--texture-size", "64")


def forest_file(name, *words):
    (FOLDER / "wood.json").write_text(json.dumps(SCENE))
    return written(name, "export", FOLDER / "wood.json", "--texture-size", "64", *words)


def imported(path):
    before = set(bpy.context.scene.collection.children)
    assert bpy.ops.import_scene.sylva(filepath=str(path)) == {"FINISHED"}
    (home,) = set(bpy.context.scene.collection.children) - before
    bpy.context.view_layer.update()
    return home


def z_up(points):
    return numpy.asarray(points)[..., [0, 2, 1]] * (1, -1, 1)


def read(items, field, width=1, kind=numpy.float32):
    values = numpy.empty(len(items) * width, kind)
    items.foreach_get(field, values)
    return values.reshape(-1, width)


def at_corners(mesh, items, field, width=1):
    return read(items, field, width)[read(mesh.loops, "vertex_index", kind=numpy.int32).ravel()]


def finest(home):
    return home.children[0].objects[0]


def node_types(material):
    return {node.type for node in material.node_tree.nodes}


def data_blocks():
    data = bpy.data
    return {*data.objects, *data.meshes, *data.materials, *data.images, *data.collections, *data.scenes}


def stage(eye, target, to_sun, sky):
    scene = bpy.context.scene
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.location = eye
    scene.camera.rotation_euler = (Vector(eye) - Vector(target)).to_track_quat("Z", "Y").to_euler()
    sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    sun.data.energy = 5
    sun.rotation_euler = Vector(to_sun).to_track_quat("Z", "Y").to_euler()
    scene.collection.objects.link(scene.camera)
    scene.collection.objects.link(sun)
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (*sky, 1)


def render(name, engine="CYCLES", side=160):
    """Returns rows of linear RGB, and alpha."""
    scene = bpy.context.scene
    scene.render.engine, scene.render.film_transparent = engine, True
    scene.render.resolution_x = scene.render.resolution_y = side
    scene.render.filepath = str(PICTURES / f"{name}-{engine.lower()}.png")
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.transparent_max_bounces = 16, False, 64
    scene.eevee.taa_render_samples = 4
    bpy.ops.render.render(write_still=True)
    picture = bpy.data.images.load(scene.render.filepath)
    pixels = numpy.array(picture.pixels[:]).reshape(side, side, 4)
    bpy.data.images.remove(picture)
    pixels[..., :3] **= 2.2
    return pixels


class EmptyScene(unittest.TestCase):
    def setUp(self):
        bpy.data.batch_remove(data_blocks() - set(bpy.data.scenes))
        bpy.context.scene.unit_settings.scale_length = 1


class Trees(EmptyScene):
    def test_stands_on_the_origin_with_z_up_in_metres(self):
        file = oak()
        tree = finest(imported(file.path))
        assert_allclose(tree.matrix_world, numpy.identity(4))
        assert_allclose(at_corners(tree.data, tree.data.vertices, "co", 3), z_up(file.corners(0, "POSITION")))
        self.assertTrue(tree.dimensions.z > 10 and tree.dimensions.z == max(tree.dimensions))

    def test_each_level_has_a_collection_and_only_the_finest_shows(self):
        file = oak()
        home = imported(file.path)
        self.assertEqual([level.name for level in home.children], [node["name"] for node in file.json["nodes"]])
        self.assertGreater(len(home.children), 2)
        for number, (level, node) in enumerate(zip(home.children, file.json["nodes"])):
            (tree,) = level.objects
            self.assertEqual(len(tree.data.loops), len(file.corners(node["mesh"], "POSITION")))
            self.assertEqual(tree["geometric_error"], node["extras"]["geometric_error"])
            self.assertEqual((tree.visible_get(), level.hide_render), (number == 0, number > 0))
            self.assertEqual(tree.parent, home.objects["Oak_Small"])

    def test_a_lone_coarse_level_shows(self):
        home = imported(small_tree("coarse.gltf", "Oak Small", "--lod", "2"))
        self.assertEqual([item.visible_get() for level in home.children for item in level.objects], [True])

    def test_the_trunk_is_a_hidden_wire_capsule(self):
        file = oak()
        capsule = imported(file.path).objects["Oak_Small_Trunk"]
        points = read(capsule.data.vertices, "co", 3)
        assert_allclose((points[:, 2].min(), points[:, 2].max()), (0, file.about["trunk"]["height"]), atol=1e-5)
        assert_allclose(numpy.hypot(points[:, 0], points[:, 1]).max(), file.about["trunk"]["radius"], rtol=1e-4)
        self.assertEqual((capsule.display_type, capsule.visible_get(), capsule.hide_render), ("WIRE", False, True))

    def test_leaves_transmit_and_bark_does_not(self):
        file = oak()
        for level, node in zip(imported(file.path).children, file.json["nodes"]):
            bark, leaves = level.objects[0].data.materials
            parts = file.json["meshes"][node["mesh"]]["primitives"]
            stored = [file.json["materials"][part["material"]] for part in parts]
            self.assertEqual([bark.name, leaves.name], [material["name"] for material in stored])
            self.assertEqual(node_types(bark) & {"BSDF_TRANSLUCENT", "NORMAL_MAP"}, {"NORMAL_MAP"})
            self.assertLess({"BSDF_TRANSLUCENT", "BSDF_TRANSPARENT", "NORMAL_MAP"}, node_types(leaves))
            self.assertEqual((bark.blend_method, leaves.blend_method, leaves.shadow_method), ("OPAQUE", "CLIP", "CLIP"))
            assert_allclose(leaves.node_tree.nodes["Translucency"].inputs[1].default_value,
                            numpy.array((1.35, 1.25, 0.5)) * stored[1]["extras"]["sylva"]["translucency"], rtol=1e-6)

    def test_lowpoly_is_opaque_and_coloured_by_its_vertices(self):
        tree = finest(imported(small_tree("toy.glb", "Oak Small", "--style", "lowpoly")))
        self.assertEqual([node_types(material) & {"BSDF_TRANSLUCENT", "VERTEX_COLOR"}
                          for material in tree.data.materials], [{"VERTEX_COLOR"}] * 2)

    def test_a_trellis_shows_and_doubled_cards_become_two_sided(self):
        single = finest(imported(small_tree("trellis.glb", "Trellis")))
        home = imported(small_tree("doubled.glb", "Trellis", "--doubled-cards"))
        self.assertTrue(home.objects["Trellis_Bars.001"].visible_get())
        self.assertEqual(len(finest(home).data.polygons), len(single.data.polygons))
        self.assertFalse(finest(home).data.materials[1].use_backface_culling)

    def test_all_eight_uv_sets_are_kept(self):
        file = oak()
        layers = finest(imported(file.path)).data.uv_layers
        self.assertEqual(len(layers), 8)
        for index, layer in enumerate(layers):
            assert_allclose(read(layer.data, "uv", 2), file.corners(0, f"TEXCOORD_{index}") * (1, -1) + (0, 1),
                            atol=1e-5)

    def check_wind(self, file, index, mesh, unit=1):
        sets = {number: file.corners(index, f"TEXCOORD_{number}") for number in range(2, 8)}
        for name, stored in {"wind_weight": sets[2][:, 0], "wind_level": sets[2][:, 1], "wind_phase": sets[3][:, 0],
                             "ambient_occlusion": sets[3][:, 1], "wind_branch_flexibility": sets[5][:, 1],
                             "wind_twig_flexibility": sets[7][:, 1]}.items():
            assert_allclose(at_corners(mesh, mesh.attributes[name].data, "value")[:, 0], stored, atol=1e-5,
                            err_msg=name)
        for name, first in (("wind_branch_pivot", 4), ("wind_twig_pivot", 6)):
            stored = numpy.column_stack((sets[first], sets[first + 1][:, 0]))
            assert_allclose(at_corners(mesh, mesh.attributes[name].data, "vector", 3), z_up(stored) * unit,
                            atol=1e-5 * unit, err_msg=name)

    def test_wind_is_decoded_at_every_vertex_of_every_level(self):
        file = oak()
        self.assertGreater(numpy.ptp(file.corners(0, "TEXCOORD_6"), axis=0).min(), 1)
        for level, node in zip(imported(file.path).children, file.json["nodes"]):
            self.check_wind(file, node["mesh"], level.objects[0].data)

    def test_pivots_and_capsule_follow_the_scenes_unit(self):
        bpy.context.scene.unit_settings.scale_length = 0.01
        file = oak()
        home = imported(file.path)
        assert_allclose(finest(home).dimensions.z, 100 * numpy.ptp(file.corners(0, "POSITION")[:, 1]), rtol=1e-4)
        self.check_wind(file, 0, finest(home).data, 100)
        assert_allclose(read(home.objects["Oak_Small_Trunk"].data.vertices, "co", 3).max(),
                        100 * file.about["trunk"]["height"], rtol=1e-4)

    def test_odd_and_long_names(self):
        file = oak()
        name = 'a/"b"\\ é_LOD3 ' + "long" * 20
        file.about["name"] = name
        for node in file.json["nodes"]:
            node["name"] = node["name"].replace("Oak_Small", name)
        home = imported(file.save_as("it's \"100%25\" é #1.glb"))
        self.assertTrue(home.name.startswith(name[:40]))
        self.assertEqual([level.hide_render for level in home.children], [i > 0 for i in range(len(home.children))])
        self.assertEqual(len(finest(home).data.loops), len(file.corners(0, "POSITION")))


class Pictures(EmptyScene):
    def test_leaves_are_green_and_cut_out(self):
        leaves = finest(imported(oak().path)).data.materials[1]
        stage((0, -24, 8), (0, 0, 8), (1, -1, 1), (0.5, 0.5, 0.5))
        pictures = [render("tree", engine, 256) for engine in ENGINES]
        mix = next(node for node in leaves.node_tree.nodes if node.type == "MIX_SHADER")
        cutoff = mix.inputs[0].links[0].from_node.inputs[1]
        self.assertEqual(cutoff.default_value, oak().json["materials"][1]["alphaCutoff"])
        cutoff.default_value = -1
        for engine, picture in zip(ENGINES, pictures):
            crown = picture[128:][picture[128:, :, 3] > 0.9]
            self.assertGreater(len(crown), 1000)
            self.assertGreater(numpy.mean(crown[:, 1] > 1.2 * crown[:, [0, 2]].max(axis=1)), 0.5)
            self.assertLess(picture[..., 3].mean(), 0.9 * render("whole-cards", engine, 256)[..., 3].mean())

    def test_leaves_lit_from_behind_glow(self):
        leaves = finest(imported(oak().path)).data.materials[1]
        stage((0, -14, 10), (0, 0, 11), (0, 1, 0.3), (0, 0, 0))
        pictures = [render("backlit", engine) for engine in ENGINES]
        leaves.node_tree.nodes["Translucency"].inputs[1].default_value = (0, 0, 0)
        for engine, glowing in zip(ENGINES, pictures):
            opaque = render("backlit-opaque", engine)
            assert_allclose(glowing[..., 3].mean(), opaque[..., 3].mean(), rtol=0.01)
            gain = (glowing[..., 1] * glowing[..., 3]).sum() / (opaque[..., 1] * opaque[..., 3]).sum()
            print(f"{engine}: translucency makes a backlit crown {gain:.2f} times as bright in green")
            self.assertGreater(gain, 1.3)


class TheUsersScene(EmptyScene):
    def test_is_left_as_it_was_by_two_imports(self):
        scene, layer = bpy.context.scene, bpy.context.view_layer
        own_material = bpy.data.materials.new("Oak_Small_Leaves")
        own = bpy.data.objects.new("Oak_Small_LOD1", bpy.data.meshes.new("Oak_Small_LOD1"))
        scene.collection.objects.link(own)
        own.select_set(True)
        layer.objects.active = own
        scene.render.engine = "BLENDER_WORKBENCH"
        first = imported(oak().path)
        node_count = len(finest(first).data.materials[1].node_tree.nodes)
        second = imported(oak().path)

        self.assertEqual((own.name, own.data.name, own.visible_get()), ("Oak_Small_LOD1", "Oak_Small_LOD1", True))
        self.assertEqual((own_material.name, own_material.node_tree), ("Oak_Small_Leaves", None))
        self.assertEqual((list(scene.collection.objects), list(layer.objects.selected)), ([own], [own]))
        self.assertEqual((layer.objects.active, scene.render.engine), (own, "BLENDER_WORKBENCH"))
        self.assertEqual(len(bpy.data.objects), 1 + 2 * len(first.all_objects))
        self.assertFalse({item.data for item in first.all_objects} & {item.data for item in second.all_objects}
                         - {None})
        for home in (first, second):
            self.assertEqual([level.hide_render for level in home.children][:2], [False, True])
            self.assertEqual(len(finest(home).data.materials[1].node_tree.nodes), node_count)

    def test_keeps_its_own_copy_of_an_image_beside_the_file(self):
        file = oak()
        for image in file.json["images"]:
            (FOLDER / f"{image['name']} 1.png").write_bytes(file.view(image.pop("bufferView")))
            image["uri"] = quote(f"{image['name']} 1.png")
        own = bpy.data.images.load(str(FOLDER / "Oak_Small_Leaves_orm 1.png"))
        imported(file.save_as("beside.glb"))
        self.assertEqual((own.users, own.packed_file, own.alpha_mode), (0, None, "STRAIGHT"))
        self.assertEqual(bpy.data.images["Oak_Small_Leaves_orm"].packed_file.data, Path(own.filepath).read_bytes())


class Refusals(EmptyScene):
    def check(self, path, reason):
        before = data_blocks()
        with self.assertRaisesRegex(RuntimeError, f"Cannot import .*{path.name}: .*{reason}"):
            bpy.ops.import_scene.sylva(filepath=str(path))
        self.assertEqual(data_blocks(), before)

    def test_another_programs_gltf(self):
        file = oak()
        del file.json["asset"]["extras"]
        self.check(file.save_as("foreign.glb"), "not written by Sylva")

    def test_a_newer_version(self):
        file = oak()
        file.about["version"] = 2
        self.check(file.save_as("newer.glb"), "version 2.*Update the add-on")

    def test_an_unknown_kind(self):
        file = oak()
        file.about["kind"] = "meadow"
        self.check(file.save_as("meadow.glb"), "holds a meadow")

    def test_files_that_are_missing_short_or_not_gltf(self):
        self.check(FOLDER / "absent.glb", "No such file")
        for name, data, reason in (("short.glb", oak().path.read_bytes()[:-100], "cut short"),
                                   ("empty.glb", b"", "not a glTF"), ("picture.glb", b"\x89PNG" * 9, "not a glTF")):
            (FOLDER / name).write_bytes(data)
            self.check(FOLDER / name, reason)

    def test_a_missing_image(self):
        file = oak()
        file.json["images"][0] = {"uri": "lost.png"}
        self.check(file.save_as("lost.glb"), "lost.png, which is missing")

    def test_a_late_failure_leaves_nothing_behind(self):
        file = oak()
        del file.about["trunk"]
        self.check(file.save_as("damaged.glb"), "damaged.*trunk")


class Forests(EmptyScene):
    def check_places(self, home, file, unit=1):
        """Follows a point off every axis, so that a wrong turn or scale shows as well as a wrong position."""
        probe = Vector((1, 2, 3))
        for group in ("Trees", "Props"):
            objects = next(child for child in home.children if child.name.startswith(group)).all_objects
            nodes = file.children(group)
            self.assertGreater(len(nodes), 3)
            self.assertEqual(len(objects), len(nodes))
            found = numpy.array([item.matrix_world @ Vector(z_up(probe) * unit) for item in objects]) / unit
            pairs = set()
            for node in nodes:
                x, y, z, w = node.get("rotation", (0, 0, 0, 1))
                point = Quaternion((w, x, y, z)) @ (probe * Vector(node.get("scale", (1, 1, 1))))
                distances = numpy.linalg.norm(found - z_up(point + Vector(node["translation"])), axis=1)
                self.assertLess(distances.min(), 1e-3)
                pairs.add((node["mesh"], objects[int(distances.argmin())].data))
            self.assertEqual(len(pairs), len({node["mesh"] for node in nodes}))
            self.assertLess(len(pairs), len(nodes))
            for index, mesh in pairs:
                self.assertEqual(len(mesh.loops), len(file.corners(index, "POSITION")))

    def test_trees_and_props_stand_in_place_and_share_meshes(self):
        file = Glb(forest_file("forest.glb"))
        self.check_places(imported(file.path), file)

    def test_instances_are_expanded_to_the_same_forest(self):
        instanced = Glb(forest_file("instanced.glb", "--instancing"))
        self.assertIn("EXT_mesh_gpu_instancing", instanced.children("Trees")[0]["extensions"])
        for path in (instanced.path, forest_file("instanced.gltf", "--instancing")):
            self.check_places(imported(path), Glb(forest_file("forest.glb")))

    def test_places_follow_the_scenes_unit(self):
        bpy.context.scene.unit_settings.scale_length = 0.01
        file = Glb(forest_file("forest.glb"))
        self.check_places(imported(file.path), file, 100)

    def test_is_sorted_by_kind_and_species(self):
        file = Glb(forest_file("forest.glb"))
        home = imported(file.path)
        self.assertCountEqual(home.children.keys(), ["Terrain", "Water", "Props", "Trees"])
        self.assertCountEqual(home.children["Trees"].children.keys(), ["oak", ODD_SPECIES])
        for stand in home.children["Trees"].children:
            models = {model["mesh"]: model["file"] for model in file.about["models"] if model["species"] == stand.name}
            self.assertCountEqual([tree.data["sylva"]["file"] for tree in stand.objects],
                                  [models[node["mesh"]] for node in file.children("Trees") if node["mesh"] in models])
            self.assertIn("BSDF_TRANSLUCENT", node_types(stand.objects[0].data.materials[1]))
            self.assertIn("wind_branch_pivot", stand.objects[0].data.attributes)

    def test_its_tree_files_import_with_their_images(self):
        file = Glb(forest_file("forest.glb"))
        for model in file.about["models"]:
            tree = Glb(file.path.parent / model["file"])
            self.assertEqual(len(imported(tree.path).children), len(tree.json["nodes"]))
        self.assertEqual({min(image.size) > 8 for image in bpy.data.images}, {True})

    def test_the_land_lies_where_the_scene_says_and_renders_green(self):
        home = imported(forest_file("forest.glb"))

        def points(group):
            return numpy.array([item.matrix_world @ vertex.co for item in home.children[group].objects
                                for vertex in item.data.vertices])

        assert_allclose(numpy.ptp(points("Terrain"), axis=0)[:2], (48, 48), atol=0.01)
        self.assertLess(math.dist(points("Water").mean(axis=0)[:2], (POND[0], -POND[1])), 3)
        stage((30, -52, 40), (0, 0, 0), (1, -0.5, 1.5), (0.4, 0.5, 0.7))
        picture = render("forest", side=256)
        covered = picture[picture[..., 3] > 0.9]
        self.assertGreater(len(covered), 0.3 * 256 * 256)
        self.assertEqual(covered[:, :3].mean(axis=0).argmax(), 1)


def main():
    if not PATHS:
        raise RuntimeError(__doc__)
    with SCRATCH:
        if not addon_utils.enable("sylva_import", default_set=True):
            raise RuntimeError("the add-on did not load")
        result = unittest.main(argv=["import_test"], exit=False, verbosity=2).result
    if not result.wasSuccessful():
        raise RuntimeError("tests failed")


main()
