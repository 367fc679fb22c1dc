find_package(GTest REQUIRED)
motes_add_tests(c FOLDERS c LIBRARIES motes::core)
