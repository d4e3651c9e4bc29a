@tool
extends EditorScenePostImportPlugin
## Shows one level of a Sylva tree at a time, and keeps Godot from making levels of its own.

## An error covers 2 pixels from this many times its size, at 1440p with a 55° field of view.
const DISTANCE_PER_ERROR := 691.0
## Room for the wind round a tree's bounds, as a share of their longest side.
const WIND_MARGIN := 0.15
## The index of "Disable" in a mesh's advanced import settings.
const DISABLE := 2


func _pre_process(scene: Node) -> void:
	for level in _levels_of(scene):
		if level is not ImporterMeshInstance3D:
			continue
		var mesh := (level as ImporterMeshInstance3D).mesh
		var subresources: Dictionary = get_option_value("_subresources")
		var meshes: Dictionary = subresources.get_or_add("meshes", {})
		var id: String = mesh.get_meta("import_id", mesh.resource_name)
		var settings: Dictionary = meshes.get_or_add(id, {})
		settings["generate/lods"] = DISABLE
		# A shadow mesh has no wind data.
		settings["generate/shadow_meshes"] = DISABLE


func _post_process(scene: Node) -> void:
	var levels := _levels_of(scene)
	var bounds := _bounds_of(levels)
	var begin := 0.0
	for index in levels.size():
		var end := INF
		if index + 1 < levels.size():
			var next_error: float = levels[index + 1].get_meta(SylvaForest.ERROR_META)
			end = maxf(begin, DISTANCE_PER_ERROR * next_error)
		var level := levels[index] as MeshInstance3D
		if level != null:
			level.visible = end > begin
			level.visibility_range_begin = begin
			level.visibility_range_end = end if is_finite(end) else 0.0
			# Ranges are measured to the middle of the bounds, so unequal ones would leave gaps.
			level.custom_aabb = bounds
		begin = end


func _levels_of(scene: Node) -> Array[Node]:
	var levels: Array[Node] = []
	for child in scene.get_children():
		if child.has_meta(SylvaForest.ERROR_META):
			levels.append(child)
	return levels


func _bounds_of(levels: Array[Node]) -> AABB:
	var bounds := AABB()
	for level in levels:
		if level is MeshInstance3D:
			bounds = bounds.merge((level as MeshInstance3D).mesh.get_aabb())
	return bounds.grow(WIND_MARGIN * bounds.get_longest_axis_size())
