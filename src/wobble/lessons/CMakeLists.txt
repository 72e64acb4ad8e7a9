wobble_room(lessons PUBLIC wobble::widgets)
