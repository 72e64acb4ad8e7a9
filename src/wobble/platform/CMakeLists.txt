wobble_room(platform PUBLIC wobble::base libraries::threads PRIVATE libraries::text libraries::json)
if(WOBBLE_SOURCES)
    # Pango is not built for other processors, and what runs on them draws no text.
    set_source_files_properties(desktop/fonts.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
