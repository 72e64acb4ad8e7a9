wobble_room(geometry)
