wobble_tests(audio wobble::audio)
