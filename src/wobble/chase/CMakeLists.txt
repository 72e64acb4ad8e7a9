wobble_room(chase PUBLIC wobble::game wobble::widgets wobble::audio wobble::paint)
