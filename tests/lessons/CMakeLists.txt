wobble_tests(lessons window_driver)
