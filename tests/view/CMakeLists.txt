wobble_tests(view wobble::view wobble::paint)
