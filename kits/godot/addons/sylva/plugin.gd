@tool
extends EditorPlugin

const TreeExtension := preload("tree_extension.gd")
const LevelImporter := preload("level_importer.gd")
const DEFAULT_WIND := {"wind_strength": 0.5, "wind_direction": 60.0}

var _tree_extension := TreeExtension.new()
var _level_importer := LevelImporter.new()


func _enter_tree() -> void:
	for parameter: String in DEFAULT_WIND:
		_declare_global(parameter, DEFAULT_WIND[parameter])
	GLTFDocument.register_gltf_document_extension(_tree_extension)
	add_scene_post_import_plugin(_level_importer)


func _exit_tree() -> void:
	remove_scene_post_import_plugin(_level_importer)
	GLTFDocument.unregister_gltf_document_extension(_tree_extension)


func _declare_global(parameter: String, value: float) -> void:
	var setting := "shader_globals/" + parameter
	if ProjectSettings.has_setting(setting):
		var declared: Dictionary = ProjectSettings.get_setting(setting)
		if declared.get("type") != "float":
			push_error("Sylva: the shader global %s must be a float. Rename yours." % parameter)
		return
	ProjectSettings.set_setting(setting, {"type": "float", "value": value})
	ProjectSettings.save()
	# The renderer reads these settings only as it starts.
	RenderingServer.global_shader_parameter_add(
			parameter, RenderingServer.GLOBAL_VAR_TYPE_FLOAT, value)
