#include "files/import/format.hpp"

#include "files/import/cocos/cocos.hpp"
#include "files/import/gdx/gdx.hpp"
#include "files/import/godot/godot.hpp"
#include "files/import/pixi/pixi.hpp"
#include "files/import/starling/starling.hpp"
#include "files/import/unity/package.hpp"
#include "files/import/unity/unity.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

/// The first that recognises a file reads it.
constexpr auto formats = std::to_array<Format>({
    {"unity", is_unity, convert_unity, is_unity_effect, unity_root_markers, is_unity_package,
     unpack_unity_package, ".unitypackage"},
    {"godot", is_godot, convert_godot, is_godot_effect, godot_root_markers},
    {"libgdx", is_gdx, convert_gdx},
    {"pixi", is_pixi, convert_pixi},
    {"starling", is_starling, convert_starling},
    {"cocos", is_cocos, convert_cocos, is_cocos_effect},
});

template <class Test>
const Format* first_format(Test test) {
    const auto found = std::ranges::find_if(formats, test);
    return found == formats.end() ? nullptr : &*found;
}

} // namespace

const Format* format_of(std::string_view bytes) {
    return first_format([&](const Format& each) { return each.recognize(bytes); });
}

const Format* archive_format_of(std::string_view start) {
    return first_format(
        [&](const Format& each) { return each.is_archive != nullptr && each.is_archive(start); });
}

bool has_archive_extension(const std::filesystem::path& file) {
    const std::string extension = lower_case(to_utf8(file.extension()));
    return !extension.empty() &&
           std::ranges::count(formats, extension, &Format::archive_extension) != 0;
}

} // namespace motes::detail
