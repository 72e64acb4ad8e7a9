wobble_tests(session wobble::session)
