# Saves a scene for each class of node, in 2D and 3D, with one of that class between a root that is
# moved and a Path. Prints where Godot puts the end of the curve, in Broadside's axes.
extends SceneTree

func place(node: Node) -> void:
	if node is Spatial:
		node.transform = Transform(Basis(Vector3(1, 2, 3).normalized(), 0.7), Vector3(4, 5, 6))
	elif node is Node2D or node is CanvasLayer:
		node.transform = Transform2D(0.7, Vector2(4, 5)).scaled(Vector2(2, 2))
	elif node is Control:
		node.rect_position = Vector2(4, 5)
		node.rect_rotation = 20
		node.rect_scale = Vector2(2, 3)
		node.rect_pivot_offset = Vector2(7, 1)

func save(type: String, is_flat: bool) -> void:
	var nodes := [Node2D.new() if is_flat else Spatial.new(), ClassDB.instance(type),
			Path2D.new() if is_flat else Path.new()]
	var end = Vector2(30, 40) if is_flat else Vector3(30, 1, 40)
	nodes[2].curve = Curve2D.new() if is_flat else Curve3D.new()
	nodes[2].curve.add_point(end * 0)
	nodes[2].curve.add_point(end)
	for i in 3:
		nodes[i].name = "N%d" % i
		place(nodes[i])
		if i > 0:
			nodes[i - 1].add_child(nodes[i])
			nodes[i].owner = nodes[0]
	var scene := PackedScene.new()
	var file := "%s-%s.tscn" % [type, "2d" if is_flat else "3d"]
	if scene.pack(nodes[0]) == OK and ResourceSaver.save("res://" + file, scene) == OK:
		root.add_child(nodes[0])
		var at = nodes[2].to_global(end)
		var place := Vector3(at.x, 0, -at.y) if is_flat else Vector3(at.x, at.y, -at.z)
		print("end ", file, " ", place.x, " ", place.y, " ", place.z)
		root.remove_child(nodes[0])

func _idle(_delta: float) -> bool:
	for type in ClassDB.get_inheriters_from_class("Node"):
		if ClassDB.can_instance(type) and not type.begins_with("Editor") and type != "ScriptCreateDialog":
			save(type, true)
			save(type, false)
	quit()
	return true
