pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
find_package(OpenEXR REQUIRED GLOBAL)
# Linked statically, these two bring their decoders alone.
find_package(draco REQUIRED GLOBAL)
find_library(WEBP_LIBRARY NAMES libwebp.a webp REQUIRED)
sylva_room(formats PUBLIC sylva_world sylva_json
           PRIVATE PkgConfig::spng PkgConfig::STB OpenEXR::OpenEXR draco::draco_static ${WEBP_LIBRARY})
