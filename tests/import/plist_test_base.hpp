#pragma once

#include <motes/import.hpp>
#include <motes/world.hpp>

#include <gmock/gmock.h>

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

/// Gives each test an empty folder.
class PlistTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    std::filesystem::path write(const std::string& name, std::string_view bytes);

    /// Imports the bytes from a file called "effect.plist". If that fails, so does the test.
    Imported import_bytes(std::string_view bytes);
    Imported import_keys(const PlistKeys& changes) { return import_bytes(plist_text(changes)); }

    Emitter emitter_of(const PlistKeys& changes);
    std::vector<Particle> play(const PlistKeys& changes, double seconds);

    /// The text of each warning, and of the error, with the folder left out.
    std::vector<std::string> warnings_of(const PlistKeys& changes);
    std::string error_of(std::string_view bytes);

    std::filesystem::path folder;
};

} // namespace motes::test
