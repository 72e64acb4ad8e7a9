wobble_tests(game wobble::game wobble::formats)
