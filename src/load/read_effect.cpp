#include "compile/compile.hpp"
#include "effect/place.hpp"
#include "effect/read.hpp"
#include "effect/suggest.hpp"
#include "effect/texture_source.hpp"
#include "effect/tree.hpp"
#include "effect/utf8.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/texture.hpp>

#include <fmt/core.h>

#include <set>

namespace motes {
namespace {

using namespace detail;

std::string builtin_hint(std::string_view texture) {
    for (const BuiltinTexture& builtin : builtin_textures()) {
        if (builtin.source.substr(builtin_prefix.size()) != texture) continue;
        return fmt::format("; did you mean {}?", quote(builtin.source));
    }
    return {};
}

Finding check_textures(const Effect& effect, const ReadOptions& options) {
    if (!options.check_texture) return {};
    std::set<std::string> asked;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const std::string& texture = effect.emitters[i].draw.texture;
        if (texture.starts_with(builtin_prefix)) continue;
        const auto [source, first] = asked.insert(texture_source(texture, effect.folder));
        if (!first) continue;
        if (const Status status = options.check_texture(*source); !status) {
            return Fault{.field = fmt::format("emitters[{}].draw.texture", i),
                         .message = status.error().text() + builtin_hint(texture)};
        }
    }
    return {};
}

Result<CompiledEffect> read_unnamed(std::string_view text, const ReadOptions& options) {
    const Result<Node> root = parse_tree(text);
    if (!root) return root.error();

    Effect effect;
    if (auto found = read_tree(*root, catalog(), effect)) return place_fault(*found, *root, text);
    effect.folder = options.file.parent_path();

    auto outcome = compile_or_fault(std::move(effect));
    if (const auto* fault = std::get_if<Fault>(&outcome)) return place_fault(*fault, *root, text);
    auto& compiled = std::get<CompiledEffect>(outcome);
    if (auto found = check_textures(compiled.source(), options)) {
        return place_fault(*found, *root, text);
    }
    return std::move(compiled);
}

Status texture_exists(const std::string& source) {
    if (!is_texture_file(source)) return {};
    std::error_code error;
    const auto status = std::filesystem::status(path_from_utf8(source), error);
    if (std::filesystem::is_regular_file(status)) return {};
    const std::string texture = fmt::format("the texture '{}'", printable(source));
    if (status.type() == std::filesystem::file_type::not_found) {
        return Error{texture + " does not exist; a path starts from the effect's folder"};
    }
    return Error{error ? fmt::format("cannot open {}: {}", texture, error.message())
                       : texture + " is not a file"};
}

} // namespace

Result<CompiledEffect> read_effect(std::string_view text, const ReadOptions& options) {
    Result<CompiledEffect> effect = read_unnamed(text, options);
    if (effect) return effect;
    Error error = effect.error();
    error.file = to_utf8(options.file);
    return error;
}

Result<CompiledEffect> load_effect(const std::filesystem::path& file) {
    const Result<std::string> text = read_file(file);
    if (!text) return text.error();
    return read_effect(*text, {.file = file, .check_texture = texture_exists});
}

} // namespace motes
