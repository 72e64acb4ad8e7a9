wobble_room(lab PUBLIC wobble::workspace wobble::study wobble::paint)
