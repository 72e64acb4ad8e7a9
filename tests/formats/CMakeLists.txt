wobble_tests(formats wobble::session wobble::formats)
