pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
wobble_room(ui PUBLIC wobble::view wobble::paint PkgConfig::imgui)
