find_package(nlohmann_json REQUIRED GLOBAL)
sylva_room(json PUBLIC sylva_tree nlohmann_json::nlohmann_json)
