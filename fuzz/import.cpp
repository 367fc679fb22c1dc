#include "exercise.hpp"
#include "support/scratch_folder.hpp"
#include "targets.hpp"

#include <motes/image.hpp>
#include <motes/import.hpp>

namespace motes::fuzz {
namespace {

/// Holds the input, and the images that the seeds name.
struct ImportFolder : test::ScratchFolder {
    ImportFolder() {
        write("red.png", source_file("tests/compat/samples/images/red.png"));
        write("red.jpg", source_file("tests/compat/samples/images/red.jpg"));
        write("art/tall.png", *encode_png({1, 3, std::vector<std::uint8_t>(12, 128)}));
    }
};

} // namespace

bool run_import(std::string_view input) {
    static const ImportFolder folder;
    // Some file systems flush a file that is written over.
    std::filesystem::remove(folder.path() / "input");
    const std::filesystem::path file = folder.write("input", input);
    // The importers look for images only in the file's folder. Our own format may name any file.
    if (!is_foreign_effect(file)) return false;

    const std::size_t choice = input.size() % 8;
    const double scale = choice == 0 ? 1e-4 : choice == 1 ? 1e4 : 1;
    return check_import(import_effect(file, {.scale = scale, .flip_y = choice == 2}));
}

} // namespace motes::fuzz
