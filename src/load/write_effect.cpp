#include "compile/compile.hpp"
#include "effect/texture_source.hpp"
#include "effect/tree.hpp"
#include "effect/utf8.hpp"
#include "effect/write.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>

namespace motes {
namespace {

using namespace detail;
namespace fs = std::filesystem;

/// The folder as the system finds it. A ".." in a texture's path leads on from there, whatever
/// links led to the folder.
fs::path resolved(const fs::path& folder) {
    std::error_code error;
    fs::path path = fs::absolute(folder.empty() ? "." : folder, error);
    if (!error) path = fs::weakly_canonical(path, error);
    return error ? folder : path / "";
}

/// What an effect in the folder `to` calls the texture or the mesh of one in the folder `from`.
std::string texture_from(const fs::path& to, const std::string& texture, const fs::path& from) {
    if (texture.empty() || !is_texture_file(texture) || from == to ||
        path_from_utf8(texture).is_absolute()) {
        return texture;
    }
    const fs::path image = path_from_utf8(texture_source(texture, from));
    const fs::path path =
        (resolved(image.parent_path()) / image.filename()).lexically_proximate(to);
    const std::string name = to_utf8(path);
    return is_texture_file(name) ? name : "./" + name;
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
    const fs::path from = resolved(effect.folder);
    const fs::path to = resolved(file.parent_path());
    for (Emitter& emitter : moved.emitters) {
        emitter.draw.texture = texture_from(to, emitter.draw.texture, from);
        emitter.draw.mesh = texture_from(to, emitter.draw.mesh, from);
        for (auto& [name, value] : emitter.shape.settings) {
            if (name == "file") value.text = texture_from(to, value.text, from);
        }
    }
    const Result<std::string> text = write_effect(moved);
    if (!text) return text.error();
    return write_file(file, *text);
}

} // namespace motes
