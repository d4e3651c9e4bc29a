sylva_room(tree PUBLIC sylva_core)
# Growing and meshing are loops of small vector functions, which -O2 neither inlines nor vectorises.
target_compile_options(sylva_tree PRIVATE $<$<CONFIG:Release>:-O3>)
