find_package(glfw3 3.3 REQUIRED)
wobble_room(app PUBLIC wobble::sandbox wobble::chase wobble::lessons wobble::gl glfw PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(wobble_app PUBLIC GLFW_INCLUDE_NONE)
