#include "core/compile/compile.hpp"
#include "core/compile/expand.hpp"
#include "core/effect/asset.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/place.hpp"
#include "core/effect/read.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/tree.hpp"
#include "core/effect/utf8.hpp"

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

/// Asks the host once about each file that is drawn.
Finding check_files(const Effect& effect, const ReadOptions& options) {
    Finding found;
    std::set<std::pair<std::string, bool>> asked;
    const auto check = [&](const std::string& name, bool is_mesh, const std::string& field) {
        const auto& ask = is_mesh ? options.check_mesh : options.check_texture;
        if (found || !ask || name.empty() || name.starts_with(builtin_prefix)) return;
        const auto [source, first] = asked.emplace(asset_source(name, effect.folder), is_mesh);
        const Status status = first ? ask(source->first) : Status();
        if (status) return;
        const std::string hint =
            is_mesh ? builtin_hint(name, builtin_meshes()) : builtin_hint(name, builtin_textures());
        found = Fault{.field = field, .message = status.error().text() + hint};
    };
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        for_each_section(effect.emitters[i], [&](const Draw& draw, Section section) {
            const std::string path = fmt::format("emitters[{}]{}.", i, name_of(section));
            for_each_texture(draw, [&](const std::string& name, const std::string& field) {
                check(name, false, path + field);
            });
            check(draw.mesh, true, path + "mesh");
        });
    }
    return found;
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
