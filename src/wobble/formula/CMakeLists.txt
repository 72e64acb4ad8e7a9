wobble_room(formula PRIVATE wobble::geometry)
