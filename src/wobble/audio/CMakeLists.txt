wobble_room(audio PRIVATE wobble::platform wobble::geometry libraries::sound)
