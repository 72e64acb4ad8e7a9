wobble_tests(scenes wobble::session wobble::formats)
