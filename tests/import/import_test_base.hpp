#pragma once

#include <motes/import.hpp>
#include <motes/world.hpp>

#include <gmock/gmock.h>

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace motes::test {

/// Keys and their values. A value is the content of a <real>, or a whole element if it starts with
/// '<'. An empty one removes the key.
using PlistKeys = std::map<std::string, std::string>;

[[nodiscard]] std::string xml_string(const std::string& text);

/// A whole file. Unless `changes` say otherwise, it emits for ever 60 white particles a second,
/// which rest for 1 s at the origin and are 10 pixels wide, with an embedded texture.
[[nodiscard]] std::string plist_text(const PlistKeys& changes = {});

/// The live particles of the first emitter after so many seconds, oldest first.
[[nodiscard]] std::vector<Particle> particles_at(const CompiledEffect& effect, double seconds);

/// A particle as a renderer draws it.
struct Sprite {
    float width = 0;
    float height = 0;
    float angle = 0;            ///< Of the image's right side, in degrees anticlockwise from +x.
    std::array<int, 4> texel{}; ///< In the middle of its image.
    Blend blend{};
};

/// In the order in which they are drawn.
[[nodiscard]] std::vector<Sprite> sprites_at(const CompiledEffect& effect, double seconds);

inline constexpr std::array<int, 4> red{255, 0, 0, 255};
inline constexpr std::array<int, 4> green{0, 255, 0, 255};
inline constexpr std::array<int, 4> blue{0, 0, 255, 255};

/// A PNG file of one colour.
[[nodiscard]] std::string plain_png(std::uint32_t width, std::uint32_t height,
                                    std::array<int, 4> color);

/// The text with its first `from` changed. If it has none, the test fails.
[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

[[nodiscard]] testing::Matcher<Particle> is_at(double x, double y, double tolerance = 0.01);

/// Gives each test an empty folder.
class ImportTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    std::filesystem::path write(const std::string& name, std::string_view bytes);

    /// Imports the bytes from a file called `file_name`. If that fails, so does the test.
    Imported import_bytes(std::string_view bytes);
    Imported import_keys(const PlistKeys& changes) { return import_bytes(plist_text(changes)); }

    Emitter emitter_of(const PlistKeys& changes);
    std::vector<Particle> play(const PlistKeys& changes, double seconds);

    /// The text of each warning, and of the error, with the folder left out.
    std::vector<std::string> warnings_of(const PlistKeys& changes);
    std::vector<std::string> warnings_in(std::string_view bytes);
    std::string error_of(std::string_view bytes);

    std::filesystem::path folder;
    std::string file_name = "effect.plist";
    ImportOptions options;
};

} // namespace motes::test
