wobble_tests(formula wobble::formula)
