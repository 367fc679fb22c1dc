#include "compile/compile.hpp"
#include "effect/asset.hpp"
#include "effect/tree.hpp"
#include "effect/utf8.hpp"
#include "effect/write.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>

namespace motes {
namespace {

using namespace detail;
namespace fs = std::filesystem;

/// What an effect in the folder `to` calls the texture or the mesh of one in the folder `from`.
std::string name_from(const fs::path& to, const std::string& name, const fs::path& from) {
    const bool stays = name.empty() || !is_asset_file(name) || path_from_utf8(name).is_absolute();
    return stays || from == to ? name : asset_name(path_from_utf8(asset_source(name, from)), to);
}

} // namespace

Result<std::string> write_effect(const Effect& effect) {
    if (const auto compiled = compile_or_error(effect, nullptr); !compiled) return compiled.error();
    std::string text = write_text(effect, catalog());
    // An effect that was built in code can be valid, and yet pass a limit of the file.
    if (const Result<Node> tree = parse_tree(text); !tree) {
        return Error{"the effect does not fit in a file: " + tree.error().message};
    }
    return text;
}

Status save_effect(const Effect& effect, const fs::path& file) {
    Effect moved = effect;
    const fs::path from = resolved_folder(effect.folder);
    const fs::path to = resolved_folder(file.parent_path());
    for (Emitter& emitter : moved.emitters) {
        emitter.draw.texture = name_from(to, emitter.draw.texture, from);
        emitter.draw.mesh = name_from(to, emitter.draw.mesh, from);
        for (auto& [name, value] : emitter.shape.settings) {
            if (name == "file") value.text = name_from(to, value.text, from);
        }
    }
    const Result<std::string> text = write_effect(moved);
    if (!text) return text.error();
    return write_file(file, *text);
}

} // namespace motes
