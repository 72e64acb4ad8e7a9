wobble_tests(scene wobble::formats)
