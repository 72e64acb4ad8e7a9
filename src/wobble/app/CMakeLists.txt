wobble_room(app PUBLIC wobble::sandbox wobble::chase wobble::lessons wobble::gl libraries::window)
target_compile_definitions(wobble_app PUBLIC GLFW_INCLUDE_NONE)
