wobble_tests(lab window_driver)
