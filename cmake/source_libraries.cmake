# The same libraries for another processor, from the folder WOBBLE_SOURCES that `./dev web` fills: a folder of source for
# each that must be compiled, and include/ with links to the headers of the rest.
include_directories(SYSTEM ${WOBBLE_SOURCES}/include)
add_compile_definitions(XXH_INLINE_ALL BOOST_NO_CXX98_FUNCTION_BASE)

foreach(name json eigen threads window sound toml xxhash text canvas)
    add_library(libraries::${name} INTERFACE IMPORTED GLOBAL)
endforeach()
target_include_directories(libraries::eigen INTERFACE ${WOBBLE_SOURCES}/include/eigen3)

function(library_from_source name package)
    cmake_parse_arguments("" "" "" "INCLUDE;FILES" ${ARGN})
    list(TRANSFORM _INCLUDE PREPEND ${WOBBLE_SOURCES}/${package}/)
    list(TRANSFORM _FILES PREPEND ${WOBBLE_SOURCES}/${package}/)
    file(GLOB files ${_FILES})
    add_library(library_${name} STATIC EXCLUDE_FROM_ALL ${files})
    add_library(libraries::${name} ALIAS library_${name})
    target_include_directories(library_${name} SYSTEM PUBLIC ${_INCLUDE})
    target_compile_options(library_${name} PRIVATE -w)
endfunction()

library_from_source(fmt fmtlib INCLUDE include FILES src/format.cc)
library_from_source(xml pugixml INCLUDE src FILES src/pugixml.cpp)
library_from_source(csv libcsv INCLUDE . FILES libcsv.c)
library_from_source(gif giflib INCLUDE . FILES egif_lib.c gif_err.c gif_hash.c gifalloc.c quantize.c openbsd-reallocarray.c)
library_from_source(zstd libzstd INCLUDE lib FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c)
library_from_source(zip zlib INCLUDE . contrib/minizip
                    FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c contrib/minizip/ioapi.c
                          contrib/minizip/unzip.c)
target_compile_definitions(library_zip PRIVATE USE_FILE32API)
library_from_source(clipper libpolyclipping INCLUDE cpp FILES cpp/clipper.cpp)
library_from_source(stb include/stb INCLUDE . FILES stb_truetype.h)
set_source_files_properties(${WOBBLE_SOURCES}/include/stb/stb_truetype.h PROPERTIES LANGUAGE C)
target_compile_definitions(library_stb PRIVATE STB_TRUETYPE_IMPLEMENTATION)
library_from_source(imgui imgui INCLUDE . backends misc/cpp
                    FILES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
                          misc/cpp/imgui_stdlib.cpp)
target_link_libraries(library_imgui PUBLIC libraries::stb)
target_compile_definitions(library_imgui PRIVATE IMGUI_IMPL_OPENGL_ES3)

if(EMSCRIPTEN)
    target_include_directories(libraries::sound INTERFACE ${EMSCRIPTEN_SYSROOT}/include/AL)
    target_link_libraries(libraries::sound INTERFACE openal)
endif()
