#include "import/import_test_base.hpp"

#include "core/effect/base64.hpp"
#include "image/sample_files.hpp"

#include <motes/image.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <fstream>
#include <numbers>
#include <random>
#include <stdexcept>

namespace motes::test {
namespace {

std::string without_folder(Error error) {
    error.file = std::filesystem::path(error.file).filename().string();
    return error.text();
}

Sprite sprite_of(std::span<const QuadVertex> corners, const Image& image, Blend blend) {
    const auto [top_left, bottom_right] = std::ranges::minmax(
        corners, {}, [](const QuadVertex& corner) { return corner.u + corner.v; });
    const QuadVertex top_right =
        std::ranges::max(corners, {}, [](const QuadVertex& corner) { return corner.u - corner.v; });
    const auto way = [](const QuadVertex& from, const QuadVertex& to) {
        return std::complex(to.position.x - from.position.x, to.position.y - from.position.y);
    };
    const auto x = static_cast<std::size_t>((top_left.u + bottom_right.u) / 2 *
                                            static_cast<float>(image.width));
    const auto y = static_cast<std::size_t>((top_left.v + bottom_right.v) / 2 *
                                            static_cast<float>(image.height));
    const std::uint8_t* texel = &image.pixels.at(4 * (y * image.width + x));
    return {std::abs(way(top_left, top_right)),
            std::abs(way(top_right, bottom_right)),
            std::arg(way(top_left, top_right)) * 180 / std::numbers::pi_v<float>,
            {texel[0], texel[1], texel[2], texel[3]},
            blend};
}

} // namespace

std::vector<Sprite> sprites_at(const CompiledEffect& effect, double seconds) {
    World world;
    world.play(effect, {.seed = 1});
    for (long step = 0; step < std::lround(seconds * 60); ++step) world.step();
    const DrawList list = world.draw_list({});
    Quads quads;
    build_quads(list, {}, quads);
    std::vector<Sprite> sprites;
    std::span<const QuadVertex> rest = quads.vertices;
    for (const Batch& batch : list.batches) {
        const Image image = *load_texture(batch.texture->source);
        for (std::size_t i = 0; i < batch.count; ++i, rest = rest.subspan(4)) {
            sprites.push_back(sprite_of(rest.first(4), image, batch.blend));
        }
    }
    return sprites;
}

std::string plain_png(std::uint32_t width, std::uint32_t height, std::array<int, 4> color) {
    Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = static_cast<std::uint8_t>(color[i % 4]);
    }
    return *encode_png(image);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

testing::Matcher<Particle> is_at(double x, double y, double tolerance) {
    const auto near = [&](double to) {
        return testing::FloatNear(static_cast<float>(to), static_cast<float>(tolerance));
    };
    return testing::Field(&Particle::position, testing::FieldsAre(near(x), near(y), 0));
}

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

void ImportTest::SetUp() {
    folder = testing::TempDir() + "motes-import-" + std::to_string(std::random_device{}());
    ASSERT_TRUE(std::filesystem::create_directory(folder));
}

void ImportTest::TearDown() {
    std::filesystem::remove_all(folder);
}

std::filesystem::path ImportTest::write(const std::string& name, std::string_view bytes) {
    std::filesystem::create_directories((folder / name).parent_path());
    // Not `write_file`, which waits for the disk: some tests write thousands.
    std::filesystem::remove(folder / name);
    EXPECT_TRUE(std::ofstream(folder / name, std::ios::binary) << bytes << std::flush);
    return folder / name;
}

Imported ImportTest::import_bytes(std::string_view bytes) {
    Result<Imported> imported = import_effect(write(file_name, bytes), options);
    if (!imported) throw std::runtime_error(imported.error().text());
    return *std::move(imported);
}

Emitter ImportTest::emitter_of(const PlistKeys& changes) {
    return import_keys(changes).effect.source().emitters.at(0);
}

std::vector<Particle> ImportTest::play(const PlistKeys& changes, double seconds) {
    return particles_at(import_keys(changes).effect, seconds);
}

std::vector<std::string> ImportTest::warnings_of(const PlistKeys& changes) {
    return warnings_in(plist_text(changes));
}

std::vector<std::string> ImportTest::warnings_in(std::string_view bytes) {
    const Imported imported = import_bytes(bytes);
    std::vector<std::string> texts(imported.warnings.size());
    std::ranges::transform(imported.warnings, texts.begin(), without_folder);
    return texts;
}

std::string ImportTest::error_of(std::string_view bytes) {
    const Result<Imported> imported = import_effect(write(file_name, bytes), options);
    return imported ? "no error" : without_folder(imported.error());
}

} // namespace motes::test
