extends Spatial
# A ship that pitches and rolls along a Path under turned and scaled parents. Its answers are
# Godot's own, by to_local. godot_logs.sh writes side_log.gd from the manual.

var target := Spatial.new()
var others := {}
var side_log: Node = load("res://side_log.gd").new()


func open_log(path: String, mode: int = File.WRITE) -> File:
	var file := File.new()
	var _error := file.open(path, mode)
	return file


func log_other_ways(is_left: bool) -> void:
	var q := global_transform.basis.get_rotation_quat()
	var ways := {"yaw_rad": "%f" % rotation.y, "yaw": "%f" % rotation_degrees.y, "rotation": str(q)}
	ways["euler"] = str(rotation)
	for name in ways:
		if not others.has(name):
			others[name] = open_log("res://%s.csv" % name)
			others[name].store_line("# axes: godot\nposition,%s,target,is_left" % name.replace("euler", "rotation"))
		others[name].store_line("%s,%s,%s,%s" % [translation, ways[name], target.translation, is_left])


func make_lane(sea: Spatial) -> Path:
	var bay := Spatial.new()
	bay.name = "Bay"
	bay.transform = Transform(Basis(Vector3.UP, 0.7).scaled(Vector3(2, 1, 3)), Vector3(5, 0, -9))
	var lane := Path.new()
	lane.name = "Lane"
	lane.transform = Transform(Basis(Vector3.UP, -1.9), Vector3(3, 1, 2))
	for i in range(5):
		var out := Vector3(cos(i * PI / 2), 0, sin(i * PI / 2)) * 20
		var along := out.cross(Vector3.UP) * 0.55
		lane.curve.add_point(out, -along, along)
	sea.add_child(bay)
	bay.add_child(lane)
	bay.owner = sea
	lane.owner = sea
	return lane


func play() -> void:
	var sea := Spatial.new()
	sea.name = "Sea"
	get_parent().add_child(sea)
	get_parent().add_child(target)
	get_parent().add_child(side_log)
	var lane := make_lane(sea)
	var scene := PackedScene.new()
	var _error := scene.pack(sea)
	_error = ResourceSaver.save("res://sea.tscn", scene)
	for frame in range(400):
		var here := lane.to_global(lane.curve.interpolatef(frame / 101.0))
		var way := lane.to_global(lane.curve.interpolatef(frame / 101.0 + 0.001)) - here
		translation = here
		rotation = Vector3(0, atan2(-way.x, -way.z), 0)
		target.translation = Vector3(70 * cos(frame / 23.0), 0, 50 * sin(frame / 23.0))
		var is_left := to_local(target.translation).x < 0
		rotation += Vector3(0.2 * sin(frame), 0, 0.3 * cos(frame))
		side_log.row(self, target, is_left)
		log_other_ways(is_left)
	for file in others.values():
		file.close()
