wobble_room(view PUBLIC wobble::scene wobble::platform)
