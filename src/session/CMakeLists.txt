wobble_room(session PUBLIC wobble::formats)
