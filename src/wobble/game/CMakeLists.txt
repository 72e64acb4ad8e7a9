wobble_room(game PUBLIC wobble::session wobble::formats PRIVATE libraries::xxhash libraries::zstd)
