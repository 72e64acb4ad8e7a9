wobble_tests(base wobble::base)
