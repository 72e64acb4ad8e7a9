pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
wobble_room(formats PUBLIC wobble::scene wobble::platform
            PRIVATE PkgConfig::tomlplusplus nlohmann_json::nlohmann_json pugixml::pugixml ${CSV_LIBRARY})
