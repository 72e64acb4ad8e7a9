wobble_tests(platform wobble::platform)
