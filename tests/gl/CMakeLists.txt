wobble_tests(gl wobble::gl wobble::paint wobble::session)
