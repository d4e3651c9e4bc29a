@tool
extends RefCounted
## Reads the placements.csv of an exported forest.

const NUMBER_COLUMNS: Array[String] = [
	"x", "y", "z", "yaw", "scale", "lean", "lean_bearing", "tint_r", "tint_g", "tint_b",
]
const MODEL_COLUMN := "model"

var trees: Array[Placement] = []


## Fills [member trees]. Returns what is wrong with the file, or an empty string.
func read(path: String) -> String:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		var reason := error_string(FileAccess.get_open_error())
		return "%s cannot be read: %s. A game needs it imported as Keep File." % [path, reason]
	var header := file.get_csv_line()
	for column: String in NUMBER_COLUMNS + [MODEL_COLUMN]:
		if not header.has(column):
			return "%s has no column named %s." % [path, column]

	var row := 1
	while file.get_position() < file.get_length():
		var cells := file.get_csv_line()
		row += 1
		if cells.size() == 1 and cells[0].is_empty():
			continue
		var fault := _add_tree(header, cells)
		if not fault.is_empty():
			return "%s, row %d: %s." % [path, row, fault]
	return ""


func _add_tree(header: PackedStringArray, cells: PackedStringArray) -> String:
	if cells.size() != header.size():
		return "it has %d cells, and the header %d" % [cells.size(), header.size()]
	var numbers := {}
	for column in NUMBER_COLUMNS:
		var cell := cells[header.find(column)].strip_edges()
		if not cell.is_valid_float() or not is_finite(cell.to_float()):
			return '%s is "%s", which is not a number' % [column, cell]
		numbers[column] = cell.to_float()
	if numbers["scale"] <= 0.0:
		return "scale must be above 0"

	var tree := Placement.new()
	# Sylva puts an apostrophe before text that a spreadsheet would take for a formula or number.
	tree.model = cells[header.find(MODEL_COLUMN)].trim_prefix("'")
	if tree.model.is_empty():
		return "it names no model"
	var bearing := deg_to_rad(numbers["lean_bearing"])
	var lean := Basis(Vector3(-cos(bearing), 0.0, -sin(bearing)), deg_to_rad(numbers["lean"]))
	var yaw := Basis(Vector3.UP, deg_to_rad(numbers["yaw"]))
	tree.scale = numbers["scale"]
	tree.transform = Transform3D(
			(lean * yaw).scaled(Vector3.ONE * tree.scale),
			Vector3(numbers["x"], numbers["y"], numbers["z"]))
	tree.tint = Color(numbers["tint_r"], numbers["tint_g"], numbers["tint_b"])
	trees.append(tree)
	return ""


class Placement:
	var model: String
	## Includes the scale.
	var transform: Transform3D
	var scale: float
	## Linear.
	var tint: Color
