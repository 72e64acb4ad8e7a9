wobble_tests(view wobble::paint wobble::session wobble::formats)
