sylva_room(studio PUBLIC sylva_assets sylva_render)
