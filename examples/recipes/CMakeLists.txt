find_package(TBB REQUIRED)
motes_add_example(beam motes::gl)
motes_add_example(homing motes::gl)
motes_add_example(weapon_trail motes::gl)
motes_add_example(weather motes::gl)
motes_add_example(rollback motes::gl TBB::tbb)

add_custom_target(recipes)
add_dependencies(recipes
    example-beam example-homing example-weapon_trail example-weather example-rollback)
