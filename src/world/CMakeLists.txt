sylva_room(world PUBLIC sylva_foliage)
