#include "core/effect/reference.hpp"

#include "core/effect/defaults.hpp"
#include "core/effect/members.hpp"
#include "core/effect/reference_prose.hpp"

#include <motes/limits.hpp>
#include <motes/mesh.hpp>
#include <motes/texture.hpp>
#include <motes/vector_field.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>

#include <initializer_list>

namespace motes::detail {
namespace {

std::string row(std::initializer_list<std::string_view> cells) {
    std::string line = "|";
    for (const std::string_view cell : cells) {
        line += ' ';
        for (const char c : cell) {
            if (c == '|') line += '\\';
            line += c;
        }
        line += cell.empty() ? "|" : " |";
    }
    return line + '\n';
}

std::string table_head(std::initializer_list<std::string_view> titles) {
    std::string head = '\n' + row(titles) + '|';
    for (std::size_t i = 0; i < titles.size(); ++i) head += "---|";
    return head + '\n';
}

std::string code(std::string_view text) {
    return fmt::format("`{}`", text);
}

/// "`"a"`, `"b"` or `"c"`".
std::string word_list(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
        list += fmt::format("`\"{}\"`", words[i]);
    }
    return list;
}

std::string with_range(std::string_view noun, const Field& field) {
    std::string text(noun);
    if (field.min != -unbounded && field.max != unbounded) {
        text += fmt::format(", {} to {}", field.min, field.max);
    } else if (field.min != -unbounded) {
        text += fmt::format(" ≥ {}", field.min);
    } else if (field.max != unbounded) {
        text += fmt::format(" ≤ {}", field.max);
    }
    return field.unit.empty() ? text : fmt::format("{} ({})", text, field.unit);
}

std::string value_takes(const Field& field) {
    switch (field.type) {
    case FieldType::number: return with_range("number", field);
    case FieldType::pair: return with_range("pair", field);
    case FieldType::vector: return with_range("vector", field);
    case FieldType::color: return with_range("colour", field);
    case FieldType::tint: return with_range("colour or number", field);
    case FieldType::any: return with_range("number, vector or colour", field);
    case FieldType::flag: return "`true` or `false`";
    case FieldType::word: return word_list(field.words);
    case FieldType::name: break;
    }
    return "name";
}

/// What a member of this type takes.
template <class Held>
std::string takes(const Field& field) {
    if constexpr (std::is_same_v<Held, Value>) {
        return value_takes(field);
    } else if constexpr (std::is_same_v<Held, bool>) {
        return value_takes({.type = FieldType::flag});
    } else if constexpr (std::is_enum_v<Held>) {
        return word_list(field.words);
    } else if constexpr (std::is_arithmetic_v<Held>) {
        return with_range(std::is_integral_v<Held> ? "whole number" : "plain number", field);
    } else if constexpr (std::is_same_v<Held, std::string>) {
        return "string";
    } else if constexpr (std::is_same_v<Held, Blend>) {
        return word_list(field.words) + ", or [factors](#blend-factors)";
    } else if constexpr (Tabled<Held>) {
        return fmt::format("[object](#{})", field.name);
    } else if constexpr (std::is_same_v<Held, Shape>) {
        return "[shape](#shapes)";
    } else if constexpr (std::is_same_v<Held, std::vector<NamedValue>>) {
        return "object of names and values";
    } else if constexpr (std::is_same_v<Held, std::vector<Module>>) {
        return "list of [modules](#modules)";
    } else if constexpr (std::is_same_v<Held, std::vector<Collider>>) {
        return "list of [colliders](#colliders)";
    } else if constexpr (std::is_same_v<Held, std::vector<MaterialLayer>>) {
        return "list of [layers](#layers)";
    } else if constexpr (std::is_same_v<Held, std::optional<Draw>>) {
        return takes<Draw>(fields::draw);
    } else if constexpr (std::is_same_v<Held, std::optional<Flipbook>>) {
        return takes<Flipbook>(field);
    } else if constexpr (Tabled<typename Held::value_type>) {
        const std::string_view noun = Table<typename Held::value_type>::noun;
        return fmt::format("list of [{0}s](#{1}-{0})", noun,
                           noun.starts_with('e') || noun.starts_with('a') ? "an" : "a");
    } else {
        return takes<typename Held::value_type>(field);
    }
}

std::string field_head() {
    return table_head({"Field", "Takes", "Default", "Meaning"});
}

std::string field_row(const Field& field, std::string_view taken,
                      const std::optional<Json>& initial = {}) {
    const std::string none = field.required ? "required" : "";
    return row({code(field.name), taken, initial ? code(one_line(*initial)) : none, field.help});
}

template <Tabled Struct>
std::string member_rows() {
    const auto initial = defaults<Struct>();
    std::string rows;
    for_each_member<Struct>([&]<class Held>(const Field& field, Held Struct::* member) {
        rows += field_row(field, takes<Held>(field), default_json(field, initial.*member));
    });
    return rows;
}

template <Tabled Struct>
std::string section(std::string_view head) {
    return std::string(head) + field_head() + member_rows<Struct>();
}

std::string effect_section() {
    return std::string(prose::effect) + field_head() + field_row(fields::version, "`1`") +
           member_rows<Effect>() + field_row(fields::schema, takes<std::string>(fields::schema));
}

std::string blend_table() {
    std::string table = "\nThe named blends all premultiply:\n";
    table += table_head({"Name", "`source`", "`destination`"});
    for (const Blend& blend : named_blends) {
        table += row({code(*blend_name(blend)),
                      code(fields::blend_factors[static_cast<std::size_t>(blend.source)]),
                      code(fields::blend_factors[static_cast<std::size_t>(blend.destination)])});
    }
    return table;
}

std::string term_table(std::string_view title, std::span<const Term> terms) {
    std::string table = table_head({title, "Meaning"});
    for (const Term& term : terms) table += row({code(term.usage), term.help});
    return table;
}

std::string kind_sections(std::string_view head, std::span<const Kind* const> kinds) {
    std::string text(head);
    for (const Kind* kind : kinds) {
        text += fmt::format("\n### `{}`\n\n{}\n", kind->name, kind->help);
        if (!kind->fields.empty()) text += field_head();
        for (const Field* field : kind->fields) {
            text += field_row(*field, value_takes(*field), default_json(*field));
        }
    }
    return text;
}

std::string collider_head() {
    const Field& id = fields::collider_id;
    return std::string(prose::colliders) + field_head() +
           field_row(id, takes<std::uint64_t>(id), Json::integer(Collider{}.id));
}

template <class Builtin>
std::string builtin_section(std::string_view title, std::span<const Builtin> builtins) {
    std::string text = fmt::format("\n## {}\n", title) + table_head({"Name", "Looks like"});
    for (const Builtin& each : builtins) text += row({code(each.source), each.help});
    return text;
}

/// "16,384".
std::string grouped(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string limit_section() {
    std::string text = std::string(prose::limits) + table_head({"Of", "At most"});
    const auto add = [&](std::string_view what, std::uint64_t most, std::string_view unit = "") {
        text += row({what, grouped(most).append(unit)});
    };
    add("The file's size", limits::file_bytes >> 20U, " MiB");
    add("Numbers, strings, lists and objects in the file", limits::file_values);
    add("Nesting, in the file or in an expression", limits::nesting);
    add("Emitters in an effect, with those of the effects inside it", limits::emitters);
    add("Effects inside an effect, at any depth", limits::nested_effects);
    add("Effects inside each other", limits::effect_depth);
    add("Parameters in an effect", limits::parameters);
    add("An emitter's own attributes", limits::attributes);
    add("Modules in an emitter", limits::modules);
    add("Bursts in an effect", limits::bursts);
    add("Colliders in an effect", limits::colliders);
    add("Rules in an emitter's `on`", limits::rules);
    add("Layers in a material", limits::material_layers);
    add("Textures that a material reads, beside the main one", limits::material_textures);
    add("Numbers that a material reads of its particle", limits::material_numbers);
    add("Keys in a curve, or options in a choice", limits::keys);
    add("An expression's length", limits::expression_bytes, " bytes");
    add("A name's length", limits::name_bytes, " bytes");
    add("The length of a path", limits::path_bytes, " bytes");
    add("Operations in an emitter's emission, birth, step or drawing", limits::operations);
    add("Terms and operations in compiling an effect; each value is compiled several times",
        limits::effect_operations);
    add("Operations in the `prewarm`, times the particles that they run on, as estimated at the "
        "default parameters",
        limits::prewarm_operations);
    add("A texture's width or height", limits::image_side, " pixels");
    add("Pixels in all of an effect's textures", limits::texture_pixels);
    add("The size of an `.fga` file", limits::field_file_bytes >> 20U, " MiB");
    add("Vectors in a vector field", limits::field_vectors);
    add("Triangles in a mesh", limits::triangles);
    add("Triangles that an effect emits from; a pixel, an atlas's frame or a field's vector counts "
        "as a third",
        limits::emitting_triangles);
    return text + fmt::format(prose::running_limits, grouped(WorldSettings{}.max_particles),
                              limits::generations, limits::contacts, limits::bounces);
}

} // namespace

std::string write_reference(const Catalog& catalog) {
    std::string page(prose::introduction);
    page += term_table("Variable", catalog.variables);
    page += term_table("Function", catalog.functions);
    page += effect_section();
    page += section<Emitter>(prose::emitter);
    page += section<EmitterTransform>(prose::transform);
    page += section<Emit>("\n### `emit`\n");
    page += section<Burst>("\n### A burst\n");
    page += section<Start>(prose::start);
    page += section<OverLife>("\n### `over_life`\n");
    page += section<Rule>(prose::rule);
    page += section<Report>("\n### `report`\n");
    page += section<Draw>("\n### `draw`\n");
    page += section<MeshShape>("\n### `mesh_shape`\n");
    page += section<Ribbon>("\n### `ribbon`\n");
    page += section<Beam>("\n### `beam`\n");
    page +=
        section<DrawMaterial>(prose::material) + term_table("In a material", catalog.pixel_terms);
    page += section<MaterialAttribute>("\n### An attribute\n");
    page += section<Flipbook>("\n### `flipbook`\n");
    page += section<TextureRect>("\n### A frame\n");
    page += section<Blend>(prose::blend) + blend_table();
    page += kind_sections(prose::shapes, catalog.shapes);
    page += kind_sections(prose::modules, catalog.modules);
    page += prose::vector_field_files;
    page += kind_sections(prose::layers, catalog.layers);
    page += kind_sections(collider_head(), catalog.colliders);
    page += builtin_section("Built-in textures", builtin_textures());
    page += builtin_section("Built-in meshes", builtin_meshes());
    page += limit_section();
    return page;
}

} // namespace motes::detail
