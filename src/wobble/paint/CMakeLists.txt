wobble_room(paint PUBLIC wobble::view PRIVATE libraries::canvas libraries::gif libraries::zip)
