wobble_tests(audio wobble::audio wobble::base)
