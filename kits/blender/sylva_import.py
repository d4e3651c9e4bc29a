"""File > Import > Sylva: trees and forests, sorted into collections, with translucent leaves and decoded wind."""

import base64
import json
import math
import re
import struct
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import quote, unquote

import bpy
import numpy
from bpy.types import Collection, Context, Material, Mesh, NodeSocket, Object
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix, Quaternion, Vector
from numpy.typing import NDArray

bl_info = {
    "name": "Sylva",
    "description": "Imports Sylva's trees and forests",
    "author": "The Sylva authors",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Sylva",
    "category": "Import-Export",
}

Json = dict[str, Any]

NEWEST_VERSION = 1
INSTANCING = "EXT_mesh_gpu_instancing"
GLTF_FLOAT = 5126
UV_SETS = 8
# As in Sylva's own shading: about as much light passes a leaf as it reflects, and yellower.
TRANSMITTED_TINT = (1.35, 1.25, 0.5)
# Cycles draws black where a ray has passed more clear parts of cards than the scene allows.
ADVISED_TRANSPARENT_BOUNCES = 64


class Refusal(Exception):
    """Says to the user why a file cannot be imported."""


class SylvaFile:
    """A file's glTF JSON, in which every buffer has an address that holds from any folder."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.gltf, binary_start = self._read_json()
        try:
            self.about: Json = self.gltf["asset"]["extras"]["sylva"]
            version = int(self.about["version"])
        except (KeyError, TypeError, ValueError):
            raise Refusal("it was not written by Sylva. Use File > Import > glTF 2.0") from None
        if version > NEWEST_VERSION:
            raise Refusal(f"it has version {version}, and this add-on reads up to {NEWEST_VERSION}. Update the add-on")
        self.kind: str = self.about.get("kind", "tree")
        if self.kind not in ("tree", "forest"):
            raise Refusal(f"it holds a {self.kind}, and this add-on reads trees and forests")
        self.name: str = self.about["name"]
        self._address_buffers(binary_start)
        self._address_images()

    def _read_json(self) -> tuple[Json, int]:
        with self.path.open("rb") as stream:
            header = stream.read(20)
            if len(header) == 20 and header.startswith(b"glTF"):
                file_length, json_length = struct.unpack_from("<II", header, 8)
                if self.path.stat().st_size < file_length:
                    raise Refusal(f"it is cut short: it should have {file_length} bytes")
                text = stream.read(json_length)
            else:
                text = header + stream.read()
            try:
                return json.loads(text), stream.tell() + 8
            except ValueError:
                raise Refusal("it is not a glTF file") from None

    def _beside(self, uri: str) -> Path:
        path = self.path.parent / unquote(uri)
        if not path.is_file():
            raise Refusal(f"it needs {path}, which is missing")
        return path

    def _address_buffers(self, binary_start: int) -> None:
        for index, buffer in enumerate(self.gltf.get("buffers", [])):
            if "uri" not in buffer:
                # The whole .glb stands in for its binary chunk, which may be gigabytes to copy.
                buffer.update(uri=quote(str(self.path)), byteLength=binary_start + buffer["byteLength"])
                for view in self.gltf["bufferViews"]:
                    if view["buffer"] == index:
                        view["byteOffset"] = binary_start + view.get("byteOffset", 0)
            elif not buffer["uri"].startswith("data:"):
                buffer["uri"] = quote(str(self._beside(buffer["uri"])))

    def _address_images(self) -> None:
        """Makes buffers of image files, since Blender would take over and alter one that the user has open."""
        buffers, views = self.gltf.setdefault("buffers", []), self.gltf.setdefault("bufferViews", [])
        for image in self.gltf.get("images", []):
            if "uri" in image and not image["uri"].startswith("data:"):
                path = self._beside(image.pop("uri"))
                image.update(bufferView=len(views), mimeType="image/png")
                views.append({"buffer": len(buffers), "byteLength": path.stat().st_size})
                buffers.append({"uri": quote(str(path)), "byteLength": path.stat().st_size})

    def roots(self) -> list[Json]:
        return [self.gltf["nodes"][i] for i in self.gltf["scenes"][self.gltf.get("scene", 0)].get("nodes", [])]

    def float_rows(self, accessor_index: int, width: int) -> list[tuple[float, ...]]:
        accessor = self.gltf["accessors"][accessor_index]
        if accessor["componentType"] != GLTF_FLOAT or "sparse" in accessor:
            raise Refusal("its instances are not plain floats, as Sylva writes them")
        view = self.gltf["bufferViews"][accessor["bufferView"]]
        start, uri = view.get("byteOffset", 0), self.gltf["buffers"][view["buffer"]]["uri"]
        if uri.startswith("data:"):
            first = uri.index(",") + 1 + start // 3 * 4
            data = base64.b64decode(uri[first:first + (view["byteLength"] // 3 + 2) * 4])[start % 3:]
        else:
            with open(unquote(uri), "rb") as stream:
                stream.seek(start)
                data = stream.read(view["byteLength"])
        offset, stride = accessor.get("byteOffset", 0), view.get("byteStride", 4 * width)
        return [struct.unpack_from(f"<{width}f", data, offset + i * stride) for i in range(accessor["count"])]

    def placed_meshes(self, node: Json, parent: Matrix) -> Iterator[tuple[Json, Matrix]]:
        """Yields each node with a mesh, once for each of its instances, with its place in glTF's axes."""
        if "matrix" in node:
            place = parent @ Matrix([node["matrix"][row::4] for row in range(4)])
        else:
            place = parent @ transform(node.get("translation"), node.get("rotation"), node.get("scale"))
        if INSTANCING in node.get("extensions", {}):
            accessors = node["extensions"][INSTANCING]["attributes"]
            count = self.gltf["accessors"][next(iter(accessors.values()))]["count"]
            columns = [self.float_rows(accessors[name], width) if name in accessors else [()] * count
                       for name, width in (("TRANSLATION", 3), ("ROTATION", 4), ("SCALE", 3))]
            for instance in zip(*columns):
                yield node, place @ transform(*instance)
        elif "mesh" in node:
            yield node, place
        for child in node.get("children", []):
            yield from self.placed_meshes(self.gltf["nodes"][child], place)

    def meshes_only(self) -> Json:
        """The file with one node for each mesh in use, marked so that Blender's renaming does not matter."""
        used = sorted({node["mesh"] for node in self.gltf.get("nodes", []) if "mesh" in node})
        return {
            **self.gltf,
            "scene": 0,
            "scenes": [{"nodes": list(range(len(used)))}],
            "nodes": [{"mesh": mesh, "extras": {"sylva_mesh": mesh}} for mesh in used],
            "materials": [{**material, "extras": {**material.get("extras", {}),
                                                  "alpha_cutoff": material.get("alphaCutoff", 0.5)}}
                          for material in self.gltf.get("materials", [])],
            "extensionsRequired": [name for name in self.gltf.get("extensionsRequired", []) if name != INSTANCING],
        }


def transform(translation: Any, rotation: Any, scale: Any) -> Matrix:
    x, y, z, w = rotation or (0, 0, 0, 1)
    return Matrix.LocRotScale(Vector(translation or (0, 0, 0)), Quaternion((w, x, y, z)), Vector(scale or (1, 1, 1)))


def units_per_metre(context: Context) -> float:
    return 1 / float(context.scene.unit_settings.scale_length)


def gltf_to_blender(context: Context) -> Matrix:
    return Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1))) @ Matrix.Scale(units_per_metre(context), 4)


@contextmanager
def numpy_bool_alias() -> Iterator[None]:
    """Blender 3.4's glTF importer uses an alias that NumPy 1.24 to 1.26 lack."""
    missing = "bool" not in vars(numpy)
    if missing:
        setattr(numpy, "bool", bool)
    try:
        yield
    finally:
        if missing:
            delattr(numpy, "bool")


@contextmanager
def scene_left_as_found(context: Context) -> Iterator[None]:
    """The glTF importer changes the selection and may change the engine, and leaves its work behind if it fails."""
    def data_blocks() -> set[Any]:
        data = bpy.data
        return {*data.objects, *data.meshes, *data.materials, *data.images, *data.node_groups, *data.collections}

    before = data_blocks()
    engine, active = context.scene.render.engine, context.view_layer.objects.active
    selected = list(context.view_layer.objects.selected)
    try:
        yield
    except Exception:
        bpy.data.batch_remove(data_blocks() - before)
        raise
    finally:
        context.scene.render.engine = engine
        context.view_layer.objects.active = active
        for item in selected:
            item.select_set(True)


def import_meshes(file: SylvaFile) -> dict[int, Mesh]:
    """Has Blender's importer make the meshes and materials, and returns them by their index in the file."""
    before = set(bpy.data.objects)
    with tempfile.TemporaryDirectory() as folder, numpy_bool_alias():
        path = Path(folder) / "meshes.gltf"
        path.write_text(json.dumps(file.meshes_only()), encoding="utf-8")
        try:
            bpy.ops.import_scene.gltf(filepath=str(path), merge_vertices=False)
        except RuntimeError as error:
            raise Refusal(f"Blender's glTF importer failed: {error}") from None
    carriers = set(bpy.data.objects) - before
    meshes = {carrier["sylva_mesh"]: carrier.data for carrier in carriers}
    bpy.data.batch_remove(carriers)
    return meshes


def decode_wind(mesh: Mesh, to_blender: Matrix) -> None:
    vertex_of_corner = numpy.empty(len(mesh.loops), numpy.int32)
    mesh.loops.foreach_get("vertex_index", vertex_of_corner)

    def uv_set(index: int) -> NDArray[numpy.float32]:
        corners = numpy.empty(2 * len(mesh.loops), numpy.float32)
        mesh.uv_layers[index].data.foreach_get("uv", corners)
        values = numpy.zeros((len(mesh.vertices), 2), numpy.float32)
        values[vertex_of_corner] = corners.reshape(-1, 2)
        values[:, 1] = 1 - values[:, 1]
        return values

    wind = numpy.hstack([uv_set(index) for index in range(2, UV_SETS)])
    for name, column in (("wind_weight", 0), ("wind_level", 1), ("wind_phase", 2), ("ambient_occlusion", 3),
                         ("wind_branch_flexibility", 7), ("wind_twig_flexibility", 11)):
        mesh.attributes.new(name, "FLOAT", "POINT").data.foreach_set("value", wind[:, column].copy())
    for name, column in (("wind_branch_pivot", 4), ("wind_twig_pivot", 8)):
        pivots = wind[:, column:column + 3] @ numpy.array(to_blender.to_3x3(), numpy.float32).T
        mesh.attributes.new(name, "FLOAT_VECTOR", "POINT").data.foreach_set("vector", pivots.ravel())


def image_node_behind(socket: NodeSocket) -> Any:
    for link in socket.links:
        if link.from_node.type == "TEX_IMAGE":
            return link.from_node
        for earlier in link.from_node.inputs:
            if found := image_node_behind(earlier):
                return found
    return None


def make_translucent(material: Material) -> None:
    """Adds transmitted light to the imported shader, and cuts both out together."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    surface = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    output = next(node for node in nodes if node.type == "OUTPUT_MATERIAL")

    def source(name: str) -> Any:
        socket = surface.inputs[name]
        if socket.links:
            return socket.links[0].from_socket
        return socket.default_value if socket.type == "VALUE" else socket.default_value[:3]

    def add(kind: str, inputs: dict[Any, Any], operation: str = "") -> NodeSocket:
        node = nodes.new(kind)
        node.location = output.location
        output.location.x += 200
        if operation:
            node.operation = operation
        for key, value in inputs.items():
            if isinstance(value, NodeSocket):
                links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node.outputs[0]

    output.location.x = surface.location.x + 320
    albedo, strength = source("Base Color"), material["sylva"]["translucency"]
    passed = add("ShaderNodeVectorMath", {0: albedo, 1: [strength * tint for tint in TRANSMITTED_TINT]}, "MULTIPLY")
    passed.node.name = passed.node.label = "Translucency"
    if orm := image_node_behind(surface.inputs["Roughness"]):
        orm.image.alpha_mode = "CHANNEL_PACKED"
        passed = add("ShaderNodeVectorMath", {0: passed, 1: orm.outputs["Alpha"]}, "MULTIPLY")
    unreflected = add("ShaderNodeVectorMath", {0: (1, 1, 1), 1: albedo}, "SUBTRACT")
    passed = add("ShaderNodeVectorMath", {0: passed, 1: unreflected}, "MINIMUM")
    behind = add("ShaderNodeBsdfTranslucent", {"Color": passed})
    leaf = add("ShaderNodeAddShader", {0: surface.outputs[0], 1: behind})
    # Cycles has no alpha threshold of its own.
    is_gap = add("ShaderNodeMath", {0: source("Alpha"), 1: material["alpha_cutoff"]}, "LESS_THAN")
    clear = add("ShaderNodeBsdfTransparent", {})
    links.new(add("ShaderNodeMixShader", {0: is_gap, 1: leaf, 2: clear}), output.inputs["Surface"])
    for link in surface.inputs["Alpha"].links:
        links.remove(link)
    surface.inputs["Alpha"].default_value = 1
    # A doubled card arrives as one face, since Blender drops faces that repeat another's vertices.
    material.use_backface_culling = False
    if bpy.app.version < (4, 2, 0):
        material.shadow_method = "CLIP"


def leaf_materials(meshes: dict[int, Mesh]) -> set[Material]:
    return {material for mesh in meshes.values() for material in mesh.materials
            if material and material.get("sylva", {}).get("surface") in ("leaf", "blade")}


def add_collection(parent: Collection, name: str) -> Collection:
    collection = bpy.data.collections.new(name)
    parent.children.link(collection)
    return collection


def add_object(collection: Collection, name: str, mesh: Mesh, parent: Object = None) -> Object:
    item = bpy.data.objects.new(name, mesh)
    item.parent = parent
    collection.objects.link(item)
    return item


def capsule_mesh(name: str, radius: float, height: float) -> Mesh:
    sides, height = 12, max(height, 2 * radius)
    slopes = [math.radians(degrees) for degrees in (30, 60, 90)]
    rings = [(radius * math.sin(slope), radius * (1 - math.cos(slope))) for slope in slopes]
    rings += [(across, height - up) for across, up in reversed(rings)]
    turns = [math.tau * side / sides for side in range(sides)]
    points = [(across * math.cos(turn), across * math.sin(turn), up) for across, up in rings for turn in turns]
    bottom, top = len(points), len(points) + 1
    faces: list[tuple[int, ...]] = []
    for side in range(sides):
        beside, last = (side + 1) % sides, bottom - sides
        faces += [(ring + side, ring + beside, ring + sides + beside, ring + sides + side)
                  for ring in range(0, last, sides)]
        faces += [(bottom, beside, side), (top, last + side, last + beside)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([*points, (0, 0, 0), (0, 0, height)], [], faces)
    return mesh


def arrange_tree(context: Context, file: SylvaFile, meshes: dict[int, Mesh], home: Collection) -> None:
    handle = add_object(home, file.name, None)
    levels = {}
    for node in file.roots():
        level = re.search(r"_LOD(\d+)$", node["name"])
        collection = add_collection(home, node["name"]) if level else home
        if level:
            levels[int(level[1])] = collection
        if "mesh" in node:
            item = add_object(collection, node["name"], meshes[node["mesh"]], handle)
            for key, value in node.get("extras", {}).items():
                item[key] = value
    for number, collection in levels.items():
        collection.hide_viewport = collection.hide_render = number != min(levels)

    name, trunk, unit = f"{file.name}_Trunk", file.about["trunk"], units_per_metre(context)
    capsule = add_object(home, name, capsule_mesh(name, trunk["radius"] * unit, trunk["height"] * unit), handle)
    capsule.display_type = "WIRE"
    capsule.hide_viewport = capsule.hide_render = True


def arrange_forest(context: Context, file: SylvaFile, meshes: dict[int, Mesh], home: Collection) -> None:
    models = {model["mesh"]: model for model in file.about.get("models", []) if model.get("mesh") in meshes}
    for index, model in models.items():
        meshes[index]["sylva"] = {key: value for key, value in model.items() if key != "mesh"}
    to_blender = gltf_to_blender(context)
    to_gltf = to_blender.inverted()
    for root in file.roots():
        group = add_collection(home, root["name"])
        stands: dict[str, Collection] = {}
        for node, place in file.placed_meshes(root, Matrix.Identity(4)):
            mesh, collection = meshes[node["mesh"]], group
            if node["mesh"] in models:
                species = models[node["mesh"]]["species"]
                if species not in stands:
                    stands[species] = add_collection(group, species)
                collection = stands[species]
            item = add_object(collection, node.get("name", mesh.name), mesh)
            item.matrix_basis = to_blender @ place @ to_gltf


def import_file(context: Context, path: Path) -> Collection:
    """Imports a tree or a forest into a new collection, or raises a Refusal and adds nothing."""
    if "io_scene_gltf2" not in context.preferences.addons:
        raise Refusal("Blender's glTF 2.0 add-on is turned off. Turn it on in Preferences > Add-ons")
    try:
        file = SylvaFile(path)
        with scene_left_as_found(context):
            meshes = import_meshes(file)
            for mesh in meshes.values():
                if len(mesh.uv_layers) == UV_SETS:
                    decode_wind(mesh, gltf_to_blender(context))
            for material in leaf_materials(meshes):
                make_translucent(material)
            home = add_collection(context.scene.collection, file.name)
            (arrange_forest if file.kind == "forest" else arrange_tree)(context, file, meshes, home)
            return home
    except OSError as error:
        raise Refusal(error.strerror) from None
    except (LookupError, struct.error) as error:
        raise Refusal(f"it is damaged ({error!r})") from None


class ImportSylva(bpy.types.Operator, ImportHelper):
    """Import a tree or a forest that Sylva wrote"""

    bl_idname = "import_scene.sylva"
    bl_label = "Import Sylva"
    bl_options = {"REGISTER", "UNDO"}

    # Blender declares properties by annotations that are not types.
    filter_glob: bpy.props.StringProperty(default="*.glb;*.gltf", options={"HIDDEN"})  # type: ignore  # noqa: F722,F821

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("Switch to Object Mode first")
        return bool(context.mode == "OBJECT")

    def execute(self, context: Context) -> set[str]:
        try:
            import_file(context, Path(bpy.path.abspath(self.filepath)))
        except Refusal as refusal:
            self.report({"ERROR"}, f"Cannot import {self.filepath}: {refusal}")
            return {"CANCELLED"}
        scene = context.scene
        if scene.render.engine == "CYCLES" and scene.cycles.transparent_max_bounces < ADVISED_TRANSPARENT_BOUNCES:
            self.report({"WARNING"}, f"Raise Light Paths > Max Bounces > Transparent to {ADVISED_TRANSPARENT_BOUNCES},"
                                     " or dense crowns may be too dark")
        return {"FINISHED"}


def draw_menu_entry(menu: bpy.types.Menu, context: Context) -> None:
    menu.layout.operator(ImportSylva.bl_idname, text="Sylva (.glb/.gltf)")


def register() -> None:
    bpy.utils.register_class(ImportSylva)
    bpy.types.TOPBAR_MT_file_import.append(draw_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(draw_menu_entry)
    bpy.utils.unregister_class(ImportSylva)
