wobble_tests(recording wobble::recording)
