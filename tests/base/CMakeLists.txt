wobble_tests(base wobble::base wobble::geometry)
