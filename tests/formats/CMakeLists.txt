wobble_tests(formats wobble::session)
