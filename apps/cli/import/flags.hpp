#pragma once

#include "command_line.hpp"
#include "import/import.hpp"

namespace motes::cli {

inline void add_import(CLI::App& app, Action& action) {
    auto [sub, convert] = add_command(
        app, action, "import", "Converts effects from Godot, Unity and four 2D tools", run_import);
    sub.add_option("FILE", convert.inputs,
                   "Effect files, or projects, folders and packages to search for them")
        ->option_text("...")
        ->required();
    sub.add_option("-o,--output", convert.output,
                   "OUT.json for one file, or else a folder (required)")
        ->option_text("OUT")
        ->required();
    add_flag(sub, "--scale", "S", convert.options.scale, number(1e-4, 1e4),
             "World units for each of the file's units or pixels (default 1)");
    sub.add_option("--texture", convert.options.textures,
                   "An image for effects that have none. May be repeated")
        ->option_text("IMAGE")
        ->allow_extra_args(false);
    add_images_flag(sub, convert.options.image_folders);
    sub.add_flag("--flip-y", convert.options.flip_y,
                 "Turns a .pex that has yCoordFlipped = 1 the way up that its editor shows");
    sub.add_flag("--force", convert.force, "Replaces effect files that exist");
    sub.footer(
        "Textures are written beside each effect. Each setting that is approximated or\n"
        "ignored gets a warning. A bad file does not stop the others; the exit status is then 1.\n"
        "Example: motes import assets/particles -o imported --scale 0.01");
}

} // namespace motes::cli
