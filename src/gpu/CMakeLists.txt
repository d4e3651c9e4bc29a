sylva_room(gpu PUBLIC sylva_core)
