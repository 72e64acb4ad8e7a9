wobble_room(lessons PUBLIC wobble::widgets PRIVATE wobble::game)
