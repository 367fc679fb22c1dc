#include "import/plist_test_base.hpp"

#include "image/base64.hpp"
#include "image/sample_files.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>
#include <stdexcept>

namespace motes::test {
namespace {

std::string without_folder(Error error) {
    error.file = std::filesystem::path(error.file).filename().string();
    return error.text();
}

} // namespace

std::string xml_string(const std::string& text) {
    return "<string>" + text + "</string>";
}

std::string plist_text(const PlistKeys& changes) {
    PlistKeys keys = changes;
    keys.insert({{"maxParticles", "60"},
                 {"particleLifespan", "1"},
                 {"duration", "-1"},
                 {"startParticleSize", "10"},
                 {"finishParticleSize", "-1"},
                 {"blendFuncSource", "1"},
                 {"blendFuncDestination", "771"}});
    keys.emplace("textureImageData",
                 xml_string(detail::encode_base64(gzip_stream(tiff_file(sample_image())))));
    for (const std::string end : {"startColor", "finishColor"}) {
        for (const char* channel : {"Red", "Green", "Blue", "Alpha"}) {
            keys.emplace(end + channel, "1");
        }
    }
    std::string text = "<?xml version=\"1.0\"?>\n<plist version=\"1.0\">\n<dict>\n";
    for (const auto& [key, value] : keys) {
        if (value.empty()) continue;
        text += "<key>" + key + "</key>";
        text += value.starts_with('<') ? value : "<real>" + value + "</real>";
        text += '\n';
    }
    return text + "</dict>\n</plist>";
}

std::vector<Particle> particles_at(const CompiledEffect& effect, double seconds) {
    World world;
    const Instance instance = world.play(effect, {.seed = 1});
    for (long step = 0; step < std::lround(seconds * 60); ++step) world.step();
    std::vector<Particle> particles = world.particles(instance, 0);
    std::ranges::sort(particles, {}, &Particle::id);
    return particles;
}

void PlistTest::SetUp() {
    folder = testing::TempDir() + "motes-import-" + std::to_string(std::random_device{}());
    ASSERT_TRUE(std::filesystem::create_directory(folder));
}

void PlistTest::TearDown() {
    std::filesystem::remove_all(folder);
}

std::filesystem::path PlistTest::write(const std::string& name, std::string_view bytes) {
    // Not `write_file`, which waits for the disk: some tests write thousands.
    std::filesystem::remove(folder / name);
    EXPECT_TRUE(std::ofstream(folder / name, std::ios::binary) << bytes << std::flush);
    return folder / name;
}

Imported PlistTest::import_bytes(std::string_view bytes) {
    Result<Imported> imported = import_effect(write("effect.plist", bytes));
    if (!imported) throw std::runtime_error(imported.error().text());
    return *std::move(imported);
}

Emitter PlistTest::emitter_of(const PlistKeys& changes) {
    return import_keys(changes).effect.source().emitters.at(0);
}

std::vector<Particle> PlistTest::play(const PlistKeys& changes, double seconds) {
    return particles_at(import_keys(changes).effect, seconds);
}

std::vector<std::string> PlistTest::warnings_of(const PlistKeys& changes) {
    const Imported imported = import_keys(changes);
    std::vector<std::string> texts(imported.warnings.size());
    std::ranges::transform(imported.warnings, texts.begin(), without_folder);
    return texts;
}

std::string PlistTest::error_of(std::string_view bytes) {
    const Result<Imported> imported = import_effect(write("effect.plist", bytes));
    return imported ? "no error" : without_folder(imported.error());
}

} // namespace motes::test
