find_package(meshoptimizer REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
sylva_room(foliage PUBLIC sylva_tree PRIVATE PkgConfig::STB meshoptimizer::meshoptimizer)
