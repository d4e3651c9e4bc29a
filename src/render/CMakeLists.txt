sylva_room(render PUBLIC sylva_world sylva_gpu)
