find_package(embree 3 REQUIRED GLOBAL)
sylva_room(reference PUBLIC sylva_world PRIVATE embree)
