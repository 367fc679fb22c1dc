find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

motes_add_library(image image)
target_link_libraries(motes_image PUBLIC motes::core PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF fmt::fmt)
