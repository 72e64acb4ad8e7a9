wobble_room(recording PUBLIC wobble::session wobble::formats PRIVATE libraries::zstd libraries::xxhash)
