#include "core/effect/schema.hpp"

#include "core/effect/defaults.hpp"
#include "core/effect/kinds.hpp"
#include "core/effect/layout.hpp"
#include "core/effect/members.hpp"

#include <motes/effect_file.hpp>
#include <motes/texture.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

using Words = std::vector<std::string_view>;

Json object_of(std::string_view key, Json value) {
    Json object = Json::object();
    object.add(key, std::move(value));
    return object;
}

Json strings(std::span<const std::string_view> words) {
    Json list = Json::list();
    for (const std::string_view word : words) list.children.push_back(Json::string(word));
    return list;
}

Json of_type(std::string_view type) {
    return object_of("type", Json::string(type));
}

Json one_of_words(std::span<const std::string_view> words) {
    return object_of("enum", strings(words));
}

Json any_of(std::vector<Json> options) {
    return object_of("anyOf", Json::list(std::move(options)));
}

Json reference(std::string_view name) {
    return object_of("$ref", Json::string(fmt::format("#/definitions/{}", name)));
}

Json list_of(Json items, std::size_t least, std::size_t most) {
    Json list = of_type("array");
    list.add("items", std::move(items));
    if (least > 0) list.add("minItems", Json::integer(least));
    list.add("maxItems", Json::integer(most));
    return list;
}

Json closed_object(Json properties, const Words& required) {
    Json object = of_type("object");
    object.add("properties", std::move(properties));
    if (!required.empty()) object.add("required", strings(required));
    object.add("additionalProperties", Json::boolean(false));
    return object;
}

Json in_range(Json schema, const Field& field) {
    if (field.min != -unbounded) schema.add("minimum", Json::number(field.min));
    if (field.max != unbounded) schema.add("maximum", Json::number(field.max));
    return schema;
}

Json described(Json schema, const Field& field, std::optional<Json> initial = {}) {
    const std::string unit = field.unit.empty() ? "" : fmt::format(" In {}.", field.unit);
    schema.add("description", Json::string(std::string(field.help) + unit));
    if (initial) schema.add("default", std::move(*initial));
    return schema;
}

/// The definition of a value whose constants are `constants`, and which refers to itself by `name`.
Json value_forms(std::string_view name, std::vector<Json> constants) {
    Json range = object_of("min", reference(name));
    range.add("max", reference(name));
    const Json items = Json::list({of_type("number"), reference(name), reference("key_shape")});
    Json curve = object_of("curve", list_of(list_of(items, 2, 3), 1, limits::keys));
    curve.add("ease", described(one_of_words(fields::eases), fields::curve_ease));
    curve.add("over", of_type("string"));

    constants.push_back(of_type("string"));
    constants.push_back(closed_object(std::move(range), {"min", "max"}));
    constants.push_back(
        closed_object(object_of("choose", list_of(reference(name), 1, limits::keys)), {"choose"}));
    constants.push_back(closed_object(std::move(curve), {"curve"}));
    return any_of(std::move(constants));
}

Json definitions() {
    const Json number = of_type("number");
    const auto parts = [](std::size_t least, std::size_t most) {
        return list_of(reference("number"), least, most);
    };
    Json hex = of_type("string");
    hex.add("pattern", Json::string("^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"));

    const Json slope = any_of({number, list_of(number, 2, 4)});
    Json tangents = object_of("in", slope);
    tangents.add("out", slope);

    Json all = Json::object();
    all.add("key_shape", any_of({one_of_words(fields::eases), closed_object(tangents, {})}));
    all.add("number", value_forms("number", {number}));
    all.add("pair", value_forms("pair", {parts(2, 2)}));
    all.add("vector", value_forms("vector", {parts(2, 3)}));
    all.add("color", value_forms("color", {parts(3, 4)}));
    all.add("tint", value_forms("tint", {number, parts(3, 4)}));
    all.add("any", value_forms("any", {number, parts(2, 4)}));
    all.add("constant", any_of({number, list_of(number, 2, 4), hex}));
    return all;
}

Json value_schema(const Field& field) {
    std::string_view name = "any";
    switch (field.type) {
    case FieldType::flag: return of_type("boolean");
    case FieldType::word: return one_of_words(field.words);
    case FieldType::name: return of_type("string");
    case FieldType::number: name = "number"; break;
    case FieldType::pair: name = "pair"; break;
    case FieldType::vector: name = "vector"; break;
    case FieldType::color: name = "color"; break;
    case FieldType::tint: name = "tint"; break;
    case FieldType::any: break;
    }
    // In draft 7, whatever stands beside a "$ref" is ignored.
    return in_range(object_of("allOf", Json::list({reference(name)})), field);
}

Json family_schema(const Family& family) {
    std::vector<Json> options;
    Words bare;
    for (const Kind* kind : family.kinds) {
        Json type = object_of("const", Json::string(kind->name));
        Json properties = object_of("type", described(std::move(type), {.help = kind->help}));
        Words required{"type"};
        for (const Field* field : kind->fields) {
            properties.add(field->name,
                           described(value_schema(*field), *field, default_json(*field)));
            if (field->required) required.push_back(field->name);
        }
        if (const Field* common = family.common) {
            Json own = common->type == FieldType::flag ? value_schema(*common)
                                                       : in_range(of_type("integer"), *common);
            properties.add(common->name, described(std::move(own), *common, default_json(*common)));
        }
        if (required.size() == 1) bare.push_back(kind->name);
        options.push_back(closed_object(std::move(properties), required));
    }
    if (!bare.empty()) options.push_back(one_of_words(bare));
    return any_of(std::move(options));
}

Json texture_schema() {
    Words builtin;
    for (const BuiltinTexture& texture : builtin_textures()) builtin.push_back(texture.source);
    Json other = of_type("string");
    other.add("minLength", Json::integer(1))
        .add("not", object_of("pattern", Json::string("^builtin:")));
    return any_of({one_of_words(builtin), other});
}

/// Has one `schema` for each type of member that the tables hold.
class SchemaWriter {
public:
    explicit SchemaWriter(const Catalog& catalog) : catalog_(catalog) {}

    template <Tabled Struct>
    [[nodiscard]] Json struct_schema(Json properties = Json::object(), Words required = {}) const {
        const auto initial = defaults<Struct>();
        for_each_member<Struct>([&](const Field& field, auto member) {
            properties.add(field.name, described(schema(initial.*member, field), field,
                                                 default_json(field, initial.*member)));
            if (field.required) required.push_back(field.name);
        });
        return closed_object(std::move(properties), required);
    }

private:
    template <class Held>
    [[nodiscard]] Json schema(const Held& /*type*/, const Field& field) const {
        if constexpr (std::is_same_v<Held, Blend>) {
            return any_of({one_of_words(field.words), struct_schema<Blend>()});
        } else if constexpr (Tabled<Held>) {
            return struct_schema<Held>();
        } else if constexpr (std::is_same_v<Held, Shape>) {
            return family_schema(shapes_of(catalog_));
        } else if constexpr (std::is_same_v<Held, Module>) {
            return family_schema(modules_of(catalog_));
        } else if constexpr (std::is_same_v<Held, MaterialLayer>) {
            return family_schema(layers_of(catalog_));
        } else if constexpr (std::is_same_v<Held, Collider>) {
            return family_schema(colliders_of(catalog_));
        } else if constexpr (std::is_same_v<Held, Value>) {
            return value_schema(field);
        } else if constexpr (std::is_same_v<Held, std::string>) {
            return &field == &fields::draw_texture ? texture_schema() : of_type("string");
        } else if constexpr (std::is_same_v<Held, bool>) {
            return of_type("boolean");
        } else if constexpr (std::is_enum_v<Held>) {
            return one_of_words(field.words);
        } else {
            static_assert(std::is_arithmetic_v<Held>);
            return in_range(of_type(std::is_integral_v<Held> ? "integer" : "number"), field);
        }
    }

    template <class Held>
    [[nodiscard]] Json schema(const std::optional<Held>& /*type*/, const Field& field) const {
        return schema(Held{}, field);
    }

    template <class Element>
    [[nodiscard]] Json schema(const std::vector<Element>& /*type*/, const Field& field) const {
        return list_of(schema(Element{}, field), 0, static_cast<std::size_t>(field.max));
    }

    static Json schema(const std::vector<NamedValue>& /*type*/, const Field& field) {
        Json map = of_type("object");
        map.add("propertyNames", object_of("pattern", Json::string("^[A-Za-z_][A-Za-z0-9_]*$")));
        map.add("additionalProperties",
                &field == &fields::material_textures
                    ? texture_schema()
                    : reference(&field == &fields::parameters ? "constant" : "any"));
        map.add("maxProperties", Json::number(field.max));
        return map;
    }

    const Catalog& catalog_;
};

} // namespace

std::string write_schema(const Catalog& catalog) {
    Field version = fields::version;
    version.max = format_version;
    Json head = object_of(version.name, described(in_range(of_type("integer"), version), version));
    head.add(fields::schema.name, described(of_type("string"), fields::schema));
    Json effect = SchemaWriter(catalog).struct_schema<Effect>(std::move(head), {version.name});

    Json schema = object_of("$schema", Json::string("http://json-schema.org/draft-07/schema#"));
    schema.add("title", Json::string("motes effect"));
    std::ranges::move(effect.children, std::back_inserter(schema.children));
    schema.add("definitions", definitions());
    return lay_out(schema);
}

} // namespace motes::detail
