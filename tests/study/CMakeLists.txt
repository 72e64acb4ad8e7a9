wobble_tests(study wobble::study)
