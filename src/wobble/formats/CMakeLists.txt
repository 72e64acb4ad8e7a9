wobble_room(formats PUBLIC wobble::scene wobble::platform
            PRIVATE libraries::toml libraries::json libraries::xml libraries::csv libraries::zstd libraries::zip libraries::clipper)
