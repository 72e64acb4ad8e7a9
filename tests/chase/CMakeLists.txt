wobble_tests(chase window_driver)
