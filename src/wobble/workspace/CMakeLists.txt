wobble_room(workspace PUBLIC wobble::recording wobble::widgets)
