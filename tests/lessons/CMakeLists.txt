wobble_tests(lessons wobble::lessons)
