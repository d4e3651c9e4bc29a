find_package(nlohmann_json REQUIRED)
sylva_room(formats PUBLIC sylva_world nlohmann_json::nlohmann_json)
