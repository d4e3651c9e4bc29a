sylva_room(reference PUBLIC sylva_world)
