wobble_tests(app wobble::app)
