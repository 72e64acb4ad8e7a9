find_package(glfw3 3.3 REQUIRED)
wobble_room(app PUBLIC wobble::ui wobble::gl $<TARGET_NAME_IF_EXISTS:wobble::lessons>
            $<TARGET_NAME_IF_EXISTS:wobble::audio> PRIVATE glfw ${CMAKE_DL_LIBS})
target_compile_definitions(wobble_app PRIVATE GLFW_INCLUDE_NONE)
