#include "core/compile/compile.hpp"
#include "core/effect/defaults.hpp"
#include "core/effect/draw_sections.hpp"
#include "core/effect/kinds.hpp"
#include "core/effect/members.hpp"

#include <motes/effect_fields.hpp>

#include <algorithm>

namespace motes {
namespace {

using namespace detail;

FieldInfo info_of(const Field& field, FieldInfo::Kind kind) {
    return {.kind = kind,
            .name = field.name,
            .unit = field.unit,
            .help = field.help,
            .required = field.required,
            .min = field.min,
            .max = field.max,
            .words = {field.words.begin(), field.words.end()},
            .group = field.group,
            .curve_axis = field.curve_axis,
            .suggestions = {field.suggestions.begin(), field.suggestions.end()},
            .bits = field.bits};
}

FieldInfo value_info(const Field& field) {
    FieldInfo info = info_of(field, FieldInfo::Kind::value);
    switch (field.type) {
    case FieldType::number: break;
    case FieldType::pair: info.parts = FieldInfo::Parts::pair; break;
    case FieldType::vector: info.parts = FieldInfo::Parts::vector; break;
    case FieldType::color: info.parts = FieldInfo::Parts::color; break;
    case FieldType::tint: info.parts = FieldInfo::Parts::tint; break;
    case FieldType::any: info.parts = FieldInfo::Parts::any; break;
    case FieldType::flag: info.kind = FieldInfo::Kind::flag; break;
    case FieldType::word: info.kind = FieldInfo::Kind::word; break;
    case FieldType::name: info.kind = FieldInfo::Kind::text; break;
    }
    return info;
}

FieldInfo with_initial(FieldInfo info, const std::optional<Json>& initial) {
    if (initial) info.initial = EffectText::parse(one_line(*initial))->root();
    return info;
}

FieldInfo family_info(const Family& family, const Field& field) {
    FieldInfo typed = info_of(field, FieldInfo::Kind::typed);
    typed.name = family.noun;
    for (const Kind* kind : family.kinds) {
        FieldInfo& section = typed.fields.emplace_back(
            info_of({.name = kind->name, .help = kind->help}, FieldInfo::Kind::section));
        for (const Field* setting : kind->fields) {
            FieldInfo& info = section.fields.emplace_back(
                with_initial(value_info(*setting), default_json(*setting)));
            if (names_texture(setting->name)) {
                info.kind = FieldInfo::Kind::texture;
                if (!setting->formula.empty()) info.initial = JsonValue::string(setting->formula);
            }
            if (setting->name != "file") continue;
            info.kind = kind->name == "mesh"    ? FieldInfo::Kind::mesh
                        : kind->name == "image" ? FieldInfo::Kind::texture
                                                : FieldInfo::Kind::file;
        }
        if (family.common == nullptr) continue;
        const bool is_flag = family.common->type == FieldType::flag;
        section.fields.push_back(with_initial(
            info_of(*family.common, is_flag ? FieldInfo::Kind::flag : FieldInfo::Kind::whole),
            default_json(*family.common)));
    }
    return typed;
}

FieldInfo::Kind kind_of_string(const Field& field) {
    if (&field == &fields::draw_texture) return FieldInfo::Kind::texture;
    if (&field == &fields::draw_mesh) return FieldInfo::Kind::mesh;
    return &field == &fields::rule_spawn ? FieldInfo::Kind::emitter : FieldInfo::Kind::text;
}

/// Has one `describe` for each type of member that the tables hold.
struct Describer {
    template <Tabled Struct>
    static FieldInfo describe(const Struct& /*type*/, const Field& field) {
        FieldInfo info =
            info_of(field, field.words.empty() ? FieldInfo::Kind::section : FieldInfo::Kind::word);
        const auto initial = defaults<Struct>();
        for_each_member<Struct>([&](const Field& each, auto member) {
            info.fields.push_back(
                with_initial(describe(initial.*member, each), default_json(each, initial.*member)));
        });
        return info;
    }

    template <class Held>
        requires std::is_scalar_v<Held>
    static FieldInfo describe(const Held& /*type*/, const Field& field) {
        using enum FieldInfo::Kind;
        if (std::is_same_v<Held, bool>) return info_of(field, flag);
        if (std::is_enum_v<Held>) return info_of(field, word);
        return info_of(field, std::is_integral_v<Held> ? whole : number);
    }

    template <class Held>
    static FieldInfo describe(const std::optional<Held>& /*type*/, const Field& field) {
        return describe(Held{}, field);
    }

    template <class Element>
    static FieldInfo describe(const std::vector<Element>& /*type*/, const Field& field) {
        FieldInfo list = info_of(field, FieldInfo::Kind::list);
        list.fields.push_back(describe(Element{}, {.help = field.help}));
        if constexpr (Tabled<Element>) list.fields[0].name = Table<Element>::noun;
        return list;
    }

    static FieldInfo describe(const std::vector<NamedValue>& /*type*/, const Field& field) {
        FieldInfo map = info_of(field, FieldInfo::Kind::map);
        map.fields.push_back(value_info({.type = field.type, .help = field.help}));
        if (&field == &fields::material_textures) map.fields[0].kind = FieldInfo::Kind::texture;
        return map;
    }

    static FieldInfo describe(const Value& /*type*/, const Field& field) {
        return value_info(field);
    }

    static FieldInfo describe(const std::string& /*type*/, const Field& field) {
        return info_of(field, kind_of_string(field));
    }

    static FieldInfo describe(const Shape& /*type*/, const Field& field) {
        return family_info(shapes_of(catalog()), field);
    }

    static FieldInfo describe(const Module& /*type*/, const Field& field) {
        return family_info(modules_of(catalog()), field);
    }

    static FieldInfo describe(const MaterialLayer& /*type*/, const Field& field) {
        return family_info(layers_of(catalog()), field);
    }

    static FieldInfo describe(const Collider& /*type*/, const Field& field) {
        return family_info(colliders_of(catalog()), field);
    }
};

/// Gives each field that has no curve axis of its own that of its section.
void inherit_curve_axis(FieldInfo& info, std::string_view outer) {
    const std::string_view axis = info.curve_axis.empty() ? outer : info.curve_axis;
    info.curve_axis = axis == no_axis ? std::string_view() : axis;
    for (FieldInfo& inner : info.fields) inherit_curve_axis(inner, axis);
}

} // namespace

const FieldInfo* FieldInfo::find(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &FieldInfo::name);
    return found == fields.end() ? nullptr : &*found;
}

FieldInfo effect_fields() {
    FieldInfo effect = Describer::describe(Effect{}, {.name = Table<Effect>::noun});
    inherit_curve_axis(effect, "life");
    return effect;
}

std::vector<ExpressionTerm> expression_terms() {
    std::vector<ExpressionTerm> terms;
    terms.reserve(catalog().variables.size() + catalog().functions.size());
    for (const auto group : {catalog().variables, catalog().functions}) {
        for (const Term& term : group) terms.push_back({term.usage, term.help});
    }
    return terms;
}

std::vector<ExpressionTerm> pixel_terms() {
    std::vector<ExpressionTerm> terms;
    terms.reserve(catalog().pixel_terms.size());
    for (const Term& term : catalog().pixel_terms) terms.push_back({term.usage, term.help});
    return terms;
}

} // namespace motes
