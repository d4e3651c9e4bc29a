sylva_room(assets PUBLIC sylva_formats)
