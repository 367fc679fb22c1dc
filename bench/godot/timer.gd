# Arguments: a scene, its copies, the frames to settle, the frames of a round, and the rounds.
# Prints for each round the milliseconds of a frame. They are the main thread's processor time for
# the nodes' own processing, which updates the particles and fills their draw buffers. Godot's main
# loop and its renderer are left out.
extends SceneTree

const PROCESS := Node.NOTIFICATION_INTERNAL_PROCESS


func thread_nanoseconds() -> int:
	var file := File.new()
	file.open("/proc/thread-self/schedstat", File.READ)
	# The kernel brings the count up to date when the thread yields.
	OS.delay_usec(1)
	return int(file.get_line().split(" ")[0])


func systems_in(node: Node) -> Array:
	var found := [node] if node.get_class().begins_with("CPUParticles") else []
	for child in node.get_children():
		found += systems_in(child)
	return found


func _idle(_delta: float) -> bool:
	# It takes effect after this frame, even if a line below fails.
	quit()
	var arguments := Array(OS.get_cmdline_args())
	var given := arguments.slice(arguments.size() - 5, arguments.size() - 1)
	var scene: PackedScene = load(given[0])
	var systems := []
	for frame in int(given[2]):
		if frame < int(given[1]):
			var copy := scene.instance()
			root.add_child(copy)
			systems += systems_in(copy)
		for system in systems:
			system.notification(PROCESS)
	for _round in int(given[4]):
		var start := thread_nanoseconds()
		for _frame in int(given[3]):
			root.propagate_notification(PROCESS)
		print("frame ", (thread_nanoseconds() - start) / 1e6 / int(given[3]))
	return true
