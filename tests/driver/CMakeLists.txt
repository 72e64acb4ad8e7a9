add_library(window_driver STATIC driver.cpp panel_text.cpp)
target_compile_options(window_driver PRIVATE -O0)
target_include_directories(window_driver PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(window_driver PUBLIC wobble::app GTest::gtest)
