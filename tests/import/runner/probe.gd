# Plays each job of jobs.json as several copies, each in a viewport of its own, and saves their
# pictures one below the other. Run with --fixed-fps.
extends SceneTree

var jobs := []
var kept := []
var frame := -1


# Fills the cache with what a scene names, since nothing here has been imported by the editor.
func provide(file: String, project: String) -> void:
	var source := File.new()
	source.open(file, File.READ)
	var pattern := RegEx.new()
	pattern.compile('ext_resource path="res://([^"]*)" type="(\\w*)"')
	for found in pattern.search_all(source.get_as_text()):
		var path: String = found.get_string(1)
		var real := project.plus_file(path)
		var made: Resource = GDScript.new() if found.get_string(2) == "Script" else Resource.new()
		if path.get_extension() in ["tscn", "tres"] and source.file_exists(real):
			provide(real, project)
			made = load(real)
		elif path.get_extension() in ["png", "webp"] and source.file_exists(real):
			var image := Image.new()
			image.load(real)
			made = ImageTexture.new()
			made.create_from_image(image, Texture.FLAG_FILTER | Texture.FLAG_MIPMAPS)
		if made:
			made.take_over_path("res://" + path)
			kept.append(made)


func systems_in(node: Node) -> Array:
	var found := [node] if "Particles" in node.get_class() else []
	for child in node.get_children():
		found += systems_in(child)
	return found


func points_in(texture: Texture, count: int) -> PoolVector2Array:
	var points := PoolVector2Array()
	var image := texture.get_data()
	image.lock()
	for i in count:
		var pixel := image.get_pixel(i % image.get_width(), i / image.get_width())
		points.append(Vector2(pixel.r, pixel.g))
	return points


# Software OpenGL draws too few particles of a GPU node.
func on_cpu(node: Node) -> Node:
	if node.get_class().begins_with("CPU"):
		var copy := node.duplicate(0)
		# A copy lacks what the inspector hides.
		copy.color = node.color
		return copy
	var made: Node = CPUParticles2D.new() if node is Node2D else CPUParticles.new()
	made.convert_from_particles(node)
	var process: ParticlesMaterial = node.process_material
	if node is Spatial:
		made.material_override = node.material_override
		return made
	made.self_modulate = node.self_modulate
	if process.emission_point_texture:
		made.emission_points = points_in(process.emission_point_texture, process.emission_point_count)
	if process.emission_normal_texture:
		made.emission_normals = points_in(process.emission_normal_texture, process.emission_point_count)
	return made


# The node by itself, where the scene has it, with the scene's root at the origin.
func isolate(node: Node) -> Node:
	var made := on_cpu(node)
	var pose = Transform2D() if node is Node2D else Transform()
	var tint := Color.white
	while node is Node2D or node is Spatial:
		var own = node.transform
		if node.get_parent() == null:
			own.origin *= 0
		pose = own * pose
		if node is Node2D:
			tint *= node.modulate
		node = node.get_parent()
	made.transform = pose
	made.visible = true
	if made is Node2D:
		made.modulate = tint
	return made


func add_view(job: Dictionary, node: Node) -> Viewport:
	var view := Viewport.new()
	view.size = Vector2(job.pixels, job.pixels)
	view.own_world = true
	view.render_target_v_flip = true
	view.render_target_update_mode = Viewport.UPDATE_DISABLED
	view.usage = Viewport.USAGE_2D if node is Node2D else Viewport.USAGE_3D_NO_EFFECTS
	root.add_child(view)
	var center := Vector3(job.center[0], job.center[1], job.center[2])
	if node is Node2D:
		var zoom: float = job.pixels / job.height
		view.canvas_transform = Transform2D(
			Vector2(zoom, 0), Vector2(0, zoom), view.size / 2 - Vector2(center.x, -center.y) * zoom)
	else:
		var camera := Camera.new()
		camera.set_orthogonal(job.height, 0.1, 20 * job.height)
		view.add_child(camera)
		var back := Vector3(job.back[0], job.back[1], job.back[2]).normalized()
		camera.look_at_from_position(center + back * 10 * job.height, center, Vector3.UP)
	node.emitting = false
	view.add_child(node)
	return view


func start() -> void:
	VisualServer.set_default_clear_color(Color.black)
	var list := File.new()
	list.open("res://jobs.json", File.READ)
	jobs = parse_json(list.get_as_text())
	var scenes := {}
	for job in jobs:
		if not scenes.has(job.scene):
			provide(job.scene, job.project)
			var scene: PackedScene = load(job.scene)
			scenes[job.scene] = scene.instance() if scene else null
		job.views = []
		for _copy in job.copies if scenes[job.scene] else 0:
			job.views.append(add_view(job, isolate(systems_in(scenes[job.scene])[job.system])))
	for job in jobs:
		for view in job.views:
			view.get_child(view.get_child_count() - 1).restart()


func save(job: Dictionary) -> void:
	var all := Image.new()
	all.create(job.pixels, job.pixels * job.views.size(), false, Image.FORMAT_RGB8)
	for i in job.views.size():
		var image: Image = job.views[i].get_texture().get_data()
		image.convert(Image.FORMAT_RGB8)
		all.blit_rect(image, Rect2(Vector2(), image.get_size()), Vector2(0, i * job.pixels))
		job.views[i].queue_free()
	all.save_png("res://%d.png" % job.index)


func _idle(_delta: float) -> bool:
	# In the first frame, a node that starts takes a step of a whole second.
	if frame == 0:
		start()
	frame += 1
	var is_done := frame > 0
	for job in jobs:
		is_done = is_done and frame > job.frame
		for view in job.views if frame == job.frame else []:
			view.render_target_update_mode = Viewport.UPDATE_ONCE
		if frame == job.frame + 1 and job.views:
			save(job)
	if is_done:
		quit()
	return false
