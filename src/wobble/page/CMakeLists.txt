add_executable(program main.cpp)
target_link_libraries(program PRIVATE wobble::app)
target_link_options(program PRIVATE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/bridge.js -sMODULARIZE -sEXPORT_NAME=createProgram
                    -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0
                    -sEXPORTED_FUNCTIONS=_main,_wobble_frame -sEXPORTED_RUNTIME_METHODS=FS,GL,HEAPU8,callMain)
set_target_properties(program PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/bridge.js)

set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/font-awesome)
find_file(REGULAR_FONT Inter-Regular.otf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(BOLD_FONT Inter-SemiBold.otf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(ICON_FONT fontawesome-webfont.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)

file(GLOB parts CONFIGURE_DEPENDS *.js *.html *.sh)
add_custom_command(OUTPUT ${WOBBLE_PAGE}
                   COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/assemble.sh ${WOBBLE_PAGE} $<TARGET_FILE:program> ${REGULAR_FONT}
                           ${BOLD_FONT} ${ICON_FONT}
                   DEPENDS program ${parts} VERBATIM)
add_custom_target(page DEPENDS ${WOBBLE_PAGE})
