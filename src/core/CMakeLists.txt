find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
sylva_room(core PUBLIC glm::glm fmt::fmt PRIVATE TBB::tbb)
