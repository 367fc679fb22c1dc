// Uses motes::import as the docs of 0.1 show. Its argument is the folder of samples.
#include "check.h"

#include <motes/import.hpp>
#include <motes/world.hpp>

using namespace motes;

// Each sample sends 10 particles a second straight up, at 100 pixels a second.
int main(int, char** argv) {
    const auto folder = std::filesystem::path(argv[1]) / "foreign";
    const char* const samples[][2] = {{"cocos.plist", "cocos"},     {"cocos_binary.plist", "cocos"},
                                      {"starling.pex", "starling"}, {"libgdx.p", "libgdx"},
                                      {"pixi_2.json", "pixi"},      {"pixi_5.json", "pixi"}};
    for (const auto& [name, format] : samples) {
        const ImportOptions options{.scale = 0.5, .textures = {"builtin:glow"}, .flip_y = false};
        const Result<Imported> imported = import_effect(folder / name, options);
        CHECK(imported && imported->format == format && is_foreign_effect(folder / name));
        for (const Error& warning : imported->warnings) CHECK(!warning.message.empty());

        std::filesystem::create_directory("import_0_1");
        CHECK(save_with_textures(imported->effect.source(), "import_0_1/a.json"));
        const Result<Imported> own = import_effect("import_0_1/a.json");
        CHECK(own && own->format == "motes" && std::filesystem::remove_all("import_0_1") >= 2);

        World world;
        const Instance it = world.play(own->effect);
        for (int step = 0; step < 63; ++step) world.step();
        const std::vector<Particle> particles = world.particles(it, 0);
        CHECK(particles.size() == 10 || particles.size() == 11);
        for (const Particle& particle : particles)
            CHECK_NEAR(particle.position.y / particle.age / 50, 1);
    }
}
