sylva_room(tree PUBLIC sylva_core)
