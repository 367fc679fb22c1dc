// Plays another tool's effect: the code of docs/how-to/importing.md. It links motes::import, reads
// Galaxy.plist from the current folder, and writes galaxy.json there.
#include <motes/import.hpp>
#include <motes/motes.hpp>

#include <iostream>

namespace {

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a Result that has been tested does not throw.
int main() {
    motes::World world;

    auto galaxy = motes::import_effect("Galaxy.plist");
    if (!galaxy) return report(galaxy.error());
    for (const motes::Error& warning : galaxy->warnings) report(warning);
    world.play(galaxy->effect, {.position = {400, 300, 0}});

    for (int step = 0; step < 15; ++step) world.step();
    std::cout << world.counts().live << " particles after a quarter of a second\n";

    auto small = motes::import_effect("Galaxy.plist", {.scale = 0.01});
    if (!small) return report(small.error());
    const motes::Status saved = motes::save_with_textures(small->effect.source(), "galaxy.json");
    return saved ? 0 : report(saved.error());
}
