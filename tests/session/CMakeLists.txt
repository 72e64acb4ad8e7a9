wobble_tests(session wobble::session wobble::formats)
