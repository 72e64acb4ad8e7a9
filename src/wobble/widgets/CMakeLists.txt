wobble_room(widgets PUBLIC wobble::view libraries::imgui PRIVATE libraries::stb)
