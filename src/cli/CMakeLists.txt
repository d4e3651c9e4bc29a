sylva_room(cli PUBLIC sylva_assets sylva_render)
