wobble_tests(sandbox window_driver)
