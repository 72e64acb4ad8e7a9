wobble_room(sandbox PUBLIC wobble::lab wobble::game)
