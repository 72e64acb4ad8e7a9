wobble_room(lessons PUBLIC wobble::view)
