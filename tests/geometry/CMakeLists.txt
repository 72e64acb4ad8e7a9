wobble_tests(geometry wobble::geometry)
