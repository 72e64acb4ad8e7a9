wobble_tests(app window_driver)
