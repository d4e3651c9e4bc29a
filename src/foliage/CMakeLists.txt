sylva_room(foliage PUBLIC sylva_tree)
