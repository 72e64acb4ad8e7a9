wobble_room(scene PUBLIC wobble::base wobble::physics PRIVATE libraries::xxhash)
