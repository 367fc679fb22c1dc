#include "compile/compile.hpp"
#include "compile/expand.hpp"
#include "effect/asset.hpp"
#include "effect/fields.hpp"
#include "effect/place.hpp"
#include "effect/read.hpp"
#include "effect/suggest.hpp"
#include "effect/tree.hpp"
#include "effect/utf8.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/texture.hpp>

#include <fmt/format.h>

#include <set>

namespace motes {
namespace {

using namespace detail;

template <class Builtin>
std::string builtin_hint(std::string_view name, std::span<const Builtin> builtins) {
    for (const Builtin& builtin : builtins) {
        if (builtin.source.substr(builtin_prefix.size()) != name) continue;
        return fmt::format("; did you mean {}?", quote(builtin.source));
    }
    return {};
}

/// Asks the host once about each file that a field of `draw` names.
template <class Builtin>
Finding check_files(const Effect& effect, const Field& field, std::string Draw::* member,
                    const std::function<Status(const std::string&)>& check,
                    std::span<const Builtin> builtins) {
    if (!check) return {};
    std::set<std::string> asked;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const std::string& name = effect.emitters[i].draw.*member;
        if (name.empty() || name.starts_with(builtin_prefix)) continue;
        const auto [source, first] = asked.insert(asset_source(name, effect.folder));
        if (!first) continue;
        if (const Status status = check(*source); !status) {
            return Fault{.field = fmt::format("emitters[{}].draw.{}", i, field.name),
                         .message = status.error().text() + builtin_hint(name, builtins)};
        }
    }
    return {};
}

Finding check_files(const Effect& effect, const ReadOptions& options) {
    const Finding found = check_files(effect, fields::draw_texture, &Draw::texture,
                                      options.check_texture, builtin_textures());
    return found ? found
                 : check_files(effect, fields::draw_mesh, &Draw::mesh, options.check_mesh,
                               builtin_meshes());
}

Result<CompiledEffect> read_unnamed(std::string_view text, const ReadOptions& options) {
    const Result<Node> root = parse_tree(text);
    if (!root) return root.error();

    Effect effect;
    if (auto found = read_tree(*root, catalog(), effect)) return place_fault(*found, *root, text);
    effect.folder = options.file.parent_path();
    effect.origin.file = options.file;

    const SourceText source{&*root, text, to_utf8(options.file)};
    Result<CompiledEffect> compiled =
        compile_or_error(std::move(effect), &options.loaders, &source);
    if (!compiled) return compiled;
    if (auto found = check_files(compiled->expanded(), options))
        return locate(*EffectProgram::of(*compiled), *found, source);
    return compiled;
}

Status exists(std::string_view noun, const std::string& source) {
    if (!is_asset_file(source)) return {};
    std::error_code error;
    const auto status = std::filesystem::status(path_from_utf8(source), error);
    if (std::filesystem::is_regular_file(status)) return {};
    const std::string file = fmt::format("the {} '{}'", noun, printable(source));
    if (status.type() == std::filesystem::file_type::not_found) {
        return Error{file + " does not exist; a path starts from the effect's folder"};
    }
    return Error{error ? fmt::format("cannot open {}: {}", file, error.message())
                       : file + " is not a file"};
}

} // namespace

Result<CompiledEffect> read_effect(std::string_view text, const ReadOptions& options) {
    Result<CompiledEffect> effect = read_unnamed(text, options);
    if (effect) return effect;
    Error error = effect.error();
    error.file = to_utf8(options.file);
    return error;
}

Result<CompiledEffect> load_effect(const std::filesystem::path& file, const Loaders& loaders) {
    const Result<std::string> text = read_file(file);
    if (!text) return text.error();
    Loaders complete = loaders;
    if (!complete.vector_field) complete.vector_field = load_vector_field;
    return read_effect(*text, {.file = file,
                               .check_texture = std::bind_front(exists, "texture"),
                               .check_mesh = std::bind_front(exists, "mesh"),
                               .loaders = std::move(complete)});
}

} // namespace motes
