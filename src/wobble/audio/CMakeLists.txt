find_package(OpenAL REQUIRED)
wobble_room(audio PRIVATE wobble::platform wobble::geometry ${OPENAL_LIBRARY})
target_include_directories(wobble_audio SYSTEM PRIVATE ${OPENAL_INCLUDE_DIR})
