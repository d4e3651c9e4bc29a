find_package(meshoptimizer REQUIRED)
sylva_room(render PUBLIC sylva_world sylva_gpu PRIVATE meshoptimizer::meshoptimizer)
sylva_shaders(sylva_render)
