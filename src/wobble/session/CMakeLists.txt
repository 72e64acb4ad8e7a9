wobble_room(session PUBLIC wobble::scene wobble::platform)
