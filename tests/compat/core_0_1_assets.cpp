// Uses motes/asset.hpp as it was in 0.1. Its argument is the folder of samples.
#include "check.h"

#include <motes/asset.hpp>

using namespace motes;

int main(int, char** argv) {
    const std::filesystem::path samples = argv[1];
    CHECK(is_asset_file("images/red.png") && !is_asset_file("builtin:glow"));
    CHECK(asset_name(samples / "images" / "red.png", samples) == "images/red.png");
    CHECK(std::filesystem::exists(asset_source("images/red.png", samples)));
    CHECK(asset_source("builtin:glow", samples) == "builtin:glow");
}
