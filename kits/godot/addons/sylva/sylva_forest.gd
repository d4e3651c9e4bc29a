@tool
class_name SylvaForest
extends Node3D
## Plants the trees of a forest that Sylva exported, as chunks of MultiMeshes.

const Placements := preload("placements.gd")
## Marks the node of an imported level, and holds how far it strays from full detail, in metres.
const ERROR_META := &"sylva_geometric_error"

## The folder that holds placements.csv and trees/.
@export_dir var folder := "":
	set(value):
		folder = value
		_queue_rebuild()
## The side of a chunk. Smaller ones choose their levels better, and cost more draw calls.
@export_range(8.0, 512.0, 1.0, "suffix:m") var chunk_size := 64.0:
	set(value):
		chunk_size = maxf(value, 1.0)
		_queue_rebuild()
## Multiplies the distances at which coarser levels take over.
@export_range(0.05, 4.0, 0.05) var lod_bias := 1.0:
	set(value):
		lod_bias = maxf(value, 0.001)
		_queue_rebuild()
## Gives every trunk its capsule, on physics layer 1.
@export var trunk_collision := false:
	set(value):
		trunk_collision = value
		_queue_rebuild()

var _chunks: Node3D
var _fault := ""
var _rebuild_queued := false


func _ready() -> void:
	rebuild()


func _get_configuration_warnings() -> PackedStringArray:
	if folder.is_empty():
		return ["Choose the folder that holds placements.csv."]
	if not _fault.is_empty():
		return [_fault]
	var settings := ConfigFile.new()
	settings.load(_placements_path() + ".import")
	if settings.get_value("remap", "importer", "") != "keep":
		return ["Import placements.csv as Keep File, or an exported game will have no trees."]
	return []


## Reads the folder again. Returns false, with an error logged and nothing planted, if it is bad.
func rebuild() -> bool:
	_rebuild_queued = false
	if _chunks != null:
		remove_child(_chunks)
		_chunks.queue_free()
	# It has no owner, so the trees are not saved into the scene.
	_chunks = Node3D.new()
	_fault = "" if folder.is_empty() else _plant()
	add_child(_chunks)
	update_configuration_warnings()
	if not _fault.is_empty():
		push_error("Sylva: " + _fault)
	return _fault.is_empty()


func _queue_rebuild() -> void:
	if is_node_ready() and not _rebuild_queued:
		_rebuild_queued = true
		rebuild.call_deferred()


func _placements_path() -> String:
	return folder.path_join("placements.csv")


func _plant() -> String:
	var placements := Placements.new()
	var fault := placements.read(_placements_path())
	if not fault.is_empty():
		return fault

	var batches := {}
	for tree in placements.trees:
		var foot := tree.transform.origin
		var cell := Vector2i(floori(foot.x / chunk_size), floori(foot.z / chunk_size))
		var cells: Dictionary = batches.get_or_add(tree.model, {})
		cells.get_or_add(cell, []).append(tree)

	var models := {}
	for model_name: String in batches:
		var model := Model.new()
		fault = model.read(folder.path_join("trees/%s.glb" % model_name))
		if not fault.is_empty():
			return fault
		models[model_name] = model

	for model_name: String in batches:
		for trees: Array in batches[model_name].values():
			_add_levels(models[model_name], trees)
			if trunk_collision:
				_add_trunks(models[model_name], trees)
	return ""


func _add_levels(model: Model, trees: Array) -> void:
	var bounds: AABB = trees[0].transform * model.bounds
	var largest := 0.0
	for tree: Placements.Placement in trees:
		bounds = bounds.merge(tree.transform * model.bounds)
		largest = maxf(largest, tree.scale)
	# Ranges are measured to the chunk's middle. Adding this holds a level for the nearest tree.
	var spread := 0.0
	for tree: Placements.Placement in trees:
		var middle := tree.transform * model.bounds.get_center()
		spread = maxf(spread, middle.distance_to(bounds.get_center()))

	for level in model.levels:
		var batch := MultiMeshInstance3D.new()
		batch.multimesh = _multimesh_of(level.mesh, trees)
		batch.custom_aabb = bounds
		if level.begin > 0.0:
			batch.visibility_range_begin = level.begin * largest * lod_bias + spread
		if level.end > 0.0:
			batch.visibility_range_end = level.end * largest * lod_bias + spread
		_chunks.add_child(batch)


func _multimesh_of(mesh: Mesh, trees: Array) -> MultiMesh:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	# The instance colour would tint the bark too.
	multimesh.use_custom_data = true
	multimesh.mesh = mesh
	multimesh.instance_count = trees.size()
	for index in trees.size():
		var tree: Placements.Placement = trees[index]
		multimesh.set_instance_transform(index, tree.transform)
		multimesh.set_instance_custom_data(index, tree.tint)
	return multimesh


func _add_trunks(model: Model, trees: Array) -> void:
	if model.trunk == null:
		return
	var body := StaticBody3D.new()
	for tree: Placements.Placement in trees:
		var shape_owner := body.create_shape_owner(body)
		body.shape_owner_set_transform(shape_owner, tree.transform * model.trunk_transform)
		body.shape_owner_add_shape(shape_owner, model.trunk)
	_chunks.add_child(body)


class Level:
	var mesh: Mesh
	var begin: float
	## 0 if it has no end.
	var end: float


class Model:
	## A trellis counts as a level that is seen from every distance.
	var levels: Array[Level] = []
	var bounds := AABB()
	var trunk: Shape3D
	var trunk_transform: Transform3D

	## Returns what is wrong with the file, or an empty string.
	func read(path: String) -> String:
		if not ResourceLoader.exists(path):
			return "placements.csv names %s, which is missing." % path
		var scene := load(path) as PackedScene
		if scene == null:
			return "%s did not import as a scene." % path
		var root := scene.instantiate()
		var has_levels := false
		for child in root.get_children():
			has_levels = has_levels or child.has_meta(ERROR_META)
			if child is MeshInstance3D:
				_add_level(child)
		var collider := root.get_node_or_null("Trunk/Capsule") as CollisionShape3D
		if collider != null:
			trunk = collider.shape
			trunk_transform = collider.transform
		root.free()
		if not has_levels:
			return "%s has no Sylva levels. Enable the plugin and reimport it." % path
		return ""

	func _add_level(node: MeshInstance3D) -> void:
		if not node.visible:
			return
		var level := Level.new()
		level.mesh = node.mesh
		level.begin = node.visibility_range_begin
		level.end = node.visibility_range_end
		levels.append(level)
		bounds = bounds.merge(node.custom_aabb).merge(node.mesh.get_aabb())
