wobble_room(view PUBLIC wobble::session wobble::recording wobble::study wobble::game)
