@tool
extends GLTFDocumentExtension
## Reads what only the glTF of a Sylva tree says: its surfaces, its trunk and its levels' errors.

const NEWEST_VERSION := 1
# Loaded late, because they compile only once the plugin has declared the wind's globals.
const BARK_SHADER := "res://addons/sylva/bark.gdshader"
const LEAF_SHADER := "res://addons/sylva/leaves.gdshader"


func _import_preflight(state: GLTFState, _extensions: PackedStringArray) -> Error:
	var saved := _sylva_extras(state.json.get("asset"))
	return OK if saved.has("version") and saved.get("kind", "tree") == "tree" else ERR_SKIP


# An error from the preflight would only skip this extension. One from here stops the import.
func _import_post_parse(state: GLTFState) -> Error:
	var saved := _sylva_extras(state.json["asset"])
	var version: Variant = saved["version"]
	if typeof(version) not in [TYPE_INT, TYPE_FLOAT] or version > NEWEST_VERSION:
		push_error("Sylva: %s has version %s, and this kit reads up to %d. Update addons/sylva."
				% [state.filename, version, NEWEST_VERSION])
		return ERR_FILE_UNRECOGNIZED
	if saved.get("trunk") is not Dictionary:
		push_error("Sylva: %s has no trunk in its extras. Export it again." % state.filename)
		return ERR_FILE_CORRUPT

	var meshes := state.get_meshes()
	var height := _height_of(state.json)
	for index in meshes.size():
		meshes[index].mesh = _with_wind(meshes[index].mesh, index, state.json, height)
	return OK


func _import_node(_state: GLTFState, _gltf_node: GLTFNode, json: Dictionary, node: Node) -> Error:
	var extras: Variant = json.get("extras")
	if extras is Dictionary and extras.has("geometric_error"):
		node.set_meta(SylvaForest.ERROR_META, extras["geometric_error"])
	return OK


func _import_post(state: GLTFState, root: Node) -> Error:
	var trunk: Dictionary = _sylva_extras(state.json["asset"])["trunk"]
	var radius: float = trunk.get("radius", 0.0)
	if radius <= 0.0:
		return OK
	var capsule := CapsuleShape3D.new()
	capsule.radius = radius
	capsule.height = trunk.get("height", 2.0 * radius)

	var collider := CollisionShape3D.new()
	collider.name = "Capsule"
	collider.shape = capsule
	collider.position.y = capsule.height / 2.0
	var body := StaticBody3D.new()
	body.name = "Trunk"
	body.add_child(collider)
	root.add_child(body)
	body.owner = root
	collider.owner = root
	return OK


func _sylva_extras(item: Variant) -> Dictionary:
	for key: String in ["extras", "sylva"]:
		item = item.get(key) if item is Dictionary else null
	return item if item is Dictionary else {}


func _height_of(json: Dictionary) -> float:
	var height := 0.001
	for mesh: Dictionary in json.get("meshes", []):
		for primitive: Dictionary in mesh["primitives"]:
			var positions := int(primitive["attributes"]["POSITION"])
			height = maxf(height, json["accessors"][positions]["max"][1])
	return height


# The copy is uncompressed: rounded positions would shift the flutter's phase, and a compressed
# tangent must be square to its normal.
func _with_wind(source: ImporterMesh, index: int, json: Dictionary, height: float) -> ImporterMesh:
	var mesh := ImporterMesh.new()
	mesh.resource_name = source.resource_name
	for surface in source.get_surface_count():
		var primitive: Dictionary = json["meshes"][index]["primitives"][surface]
		var arrays := source.get_surface_arrays(surface)
		var material := source.get_surface_material(surface)
		# A trellis has no wind data, and stays still.
		var sways: bool = arrays[Mesh.ARRAY_CUSTOM0] != null
		if sways and material is BaseMaterial3D and primitive.has("material"):
			var extras := _sylva_extras(json["materials"][int(primitive["material"])])
			material = _wind_material(material, extras, arrays[Mesh.ARRAY_CUSTOM0], height)
		var flags := source.get_surface_format(surface) & ~Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES
		mesh.add_surface(source.get_surface_primitive_type(surface), arrays, [], {}, material,
				source.get_surface_name(surface), flags)
	return mesh


func _wind_material(
		source: BaseMaterial3D, extras: Dictionary, sway: PackedFloat32Array, height: float
) -> ShaderMaterial:
	var is_leaf: bool = extras.get("surface") == "leaf"
	var parameters := {
		"tree_height": height,
		"albedo_color": source.albedo_color,
		"albedo_texture": source.albedo_texture,
		"normal_texture": source.normal_texture,
		"orm_texture": source.roughness_texture,
		"roughness": source.roughness,
	}
	if is_leaf:
		parameters["alpha_cutoff"] = source.alpha_scissor_threshold
		parameters["translucency"] = extras.get("translucency", 1.0)
		parameters["marks_stalks"] = _marks_stalks(sway)
	else:
		parameters["uv_scale"] = Vector2(source.uv1_scale.x, source.uv1_scale.y)
		parameters["flat_shading"] = extras.get("flat_shading", false)

	var material := ShaderMaterial.new()
	material.resource_name = source.resource_name
	material.shader = load(LEAF_SHADER if is_leaf else BARK_SHADER)
	for parameter: String in parameters:
		material.set_shader_parameter(parameter, parameters[parameter])
	return material


func _marks_stalks(sway: PackedFloat32Array) -> bool:
	for index in range(1, sway.size(), 4):
		if sway[index] < 1.0:
			return true
	return false
