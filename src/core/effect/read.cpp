#include "core/effect/read.hpp"

#include "core/effect/kinds.hpp"
#include "core/effect/members.hpp"
#include "core/effect/read_value.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/effect/validate_value.hpp"

#include <motes/effect_file.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

using Type = Node::Type;

Finding read_version(const Node& root) {
    const Node* node = root.find(fields::version.name);
    if (node == nullptr) {
        return refuse(fmt::format(
            R"(this is not a motes effect: it has no "motes": {}, the version of the format)",
            format_version));
    }
    std::uint32_t version = 0;
    Finding found = read(*node, fields::version, version);
    if (!found && version == 0) found = refuse("the first version of the format is 1, not 0");
    if (!found && version > format_version) {
        found = refuse(fmt::format("the file has format version {}, and this motes reads up to "
                                   "version {}; update motes",
                                   version, format_version));
    }
    return within(fields::version.name, std::move(found));
}

/// The sections of a struct that have a field of this name, as "'start' or 'over_life'".
template <Tabled Struct>
std::string sections_with(std::string_view name) {
    std::string sections;
    for_each_member<Struct>([&]<class Section>(const Field& field, Section Struct::* /*member*/) {
        if constexpr (Tabled<Section>) {
            const auto names = member_names<Section>();
            if (std::ranges::find(names, name) == names.end()) return;
            sections += (sections.empty() ? "" : " or ") + quote(field.name);
        }
    });
    return sections;
}

template <Tabled Struct>
Finding check_keys(const Node& object) {
    std::vector<std::string_view> known = member_names<Struct>();
    if constexpr (std::is_same_v<Struct, Effect>) {
        known.insert(known.begin(), {fields::version.name, fields::schema.name});
    }
    const Node* unknown = find_unknown(object, known);
    if (unknown == nullptr) return {};
    const std::string& name = unknown->key;
    const std::string sections = sections_with<Struct>(name);
    return refuse_name(
        name, sections.empty()
                  ? unknown_name("field", name, known)
                  : fmt::format("unknown field {}; it belongs inside {}", quote(name), sections));
}

/// Has one `fill` for each type of member that the tables hold. Each is given that at its default.
class Reader {
public:
    explicit Reader(const Catalog& catalog) : catalog_(catalog) {}

    template <Tabled Struct>
    Finding fill_struct(const Node& node, Struct& out) const {
        const std::string subject = fmt::format("the {}", Table<Struct>::noun);
        if (node.type != Type::object) return mistyped(node, subject, "an object, in { }");
        Finding found = check_keys<Struct>(node);
        for_each_member<Struct>([&](const Field& field, auto member) {
            if (found) return;
            if (const Node* child = node.find(field.name)) {
                found = within(field.name, fill(*child, field, out.*member));
            } else if (field.required) {
                found = refuse(fmt::format("{} needs {}", subject, quote(field.name)));
            }
        });
        return found;
    }

private:
    template <class Held>
    Finding fill(const Node& node, const Field& field, Held& out) const {
        if constexpr (Tabled<Held>) {
            return fill_struct(node, out);
        } else {
            return read(node, field, out);
        }
    }

    template <class Held>
    Finding fill(const Node& node, const Field& field, std::optional<Held>& out) const {
        return fill(node, field, out.emplace());
    }

    template <class Element>
    Finding fill(const Node& node, const Field& field, std::vector<Element>& out) const {
        if (node.type != Type::list) return mistyped(node, quote(field.name), "a list, in [ ]");
        Finding found = validate_length(field, node.children.size());
        for (std::size_t i = 0; !found && i < node.children.size(); ++i) {
            found = within(i, fill(node.children[i], field, out.emplace_back()));
        }
        return found;
    }

    static Finding fill(const Node& node, const Field& field, std::vector<NamedValue>& out) {
        if (node.type != Type::object) {
            return mistyped(node, quote(field.name), R"(an object, such as {"heat": 1})");
        }
        if (auto found = validate_length(field, node.children.size())) return found;
        for (const Node& member : node.children) {
            const Field entry{.name = member.key, .type = field.type};
            if (auto found = add_named(member, entry, out)) return found;
        }
        return {};
    }

    Finding fill(const Node& node, const Field& field, Blend& out) const {
        if (node.type == Type::object) return fill_struct(node, out = defaults<Blend>());
        std::size_t index = 0;
        Finding found = read_word(node, field, index);
        out = named_blends[index];
        return found;
    }

    Finding fill(const Node& node, const Field& /*field*/, Shape& out) const {
        return fill_kind(node, shapes_of(catalog_), out.type, out.settings);
    }

    Finding fill(const Node& node, const Field& /*field*/, Module& out) const {
        return fill_switchable(node, modules_of(catalog_), out);
    }

    Finding fill(const Node& node, const Field& /*field*/, MaterialLayer& out) const {
        return fill_switchable(node, layers_of(catalog_), out);
    }

    Finding fill(const Node& node, const Field& /*field*/, Draw& out) const {
        Finding found = fill_struct(node, out);
        const bool has_own_default =
            is_strip(out.type) || out.type == DrawType::mesh || !out.material.layers.empty();
        out.keeps_soft_texture = has_own_default &&
                                 node.find(fields::draw_texture.name) != nullptr &&
                                 out.texture == Draw().texture;
        return found;
    }

    Finding fill(const Node& node, const Field& /*field*/, Collider& out) const {
        Finding found = fill_kind(node, colliders_of(catalog_), out.type, out.settings);
        const Node* id = node.find(fields::collider_id.name);
        if (found || id == nullptr) return found;
        return within(id->key, read(*id, fields::collider_id, out.id));
    }

    /// Only the text tells a field that is left out from one that is given its default.
    Finding fill(const Node& node, const Field& /*field*/, Rule& out) const {
        Finding found = fill_struct(node, out);
        for_each_member<Rule>([&](const Field& field, auto /*member*/) {
            if (!found && node.find(field.name) != nullptr) found = validate_use(field, out.event);
        });
        return found;
    }

    /// An empty `effect` would be taken for none.
    Finding fill(const Node& node, const Field& /*field*/, Emitter& out) const {
        Finding found = fill_struct(node, out);
        if (found || !out.effect.empty() || node.find(fields::effect.name) == nullptr) return found;
        return within(fields::effect.name,
                      refuse("'effect' is empty; give a preset's name or the path of a file"));
    }

    template <class Switchable>
    static Finding fill_switchable(const Node& node, const Family& family, Switchable& out) {
        Finding found = fill_kind(node, family, out.type, out.settings);
        const Node* enabled = node.find(fields::module_enabled.name);
        if (found || enabled == nullptr) return found;
        return within(enabled->key, read(*enabled, fields::module_enabled, out.enabled));
    }

    /// A string is short for an object with only that type.
    static Finding fill_kind(const Node& node, const Family& family, std::string& type,
                             std::vector<NamedValue>& settings) {
        const std::string subject = fmt::format("the {}", family.noun);
        if (node.type == Type::string) {
            type = node.text;
            return {};
        }
        if (node.type != Type::object) return mistyped(node, subject, "an object with a 'type'");
        const Node* named = node.find("type");
        if (named == nullptr) return refuse(fmt::format("{} needs a 'type'", subject));
        if (auto found = within("type", read(*named, {.name = "type"}, type))) return found;
        const Kind* kind = family.find(type);
        if (kind == nullptr) return family.unknown(type);
        for (const Node& member : node.children) {
            if (&member == named) continue;
            if (family.common != nullptr && member.key == family.common->name) continue;
            const Field* field = find_setting(*kind, member.key);
            if (field == nullptr) return family.unknown_setting(*kind, member.key);
            if (auto found = add_named(member, *field, settings)) return found;
        }
        return {};
    }

    static Finding add_named(const Node& member, const Field& field, std::vector<NamedValue>& out) {
        out.push_back({.name = member.key});
        return within(member.key, read(member, field, out.back().value));
    }

    const Catalog& catalog_;
};

} // namespace

Finding read_tree(const Node& root, const Catalog& catalog, Effect& effect) {
    if (root.type != Type::object) return mistyped(root, "an effect", "an object, in { }");
    if (auto found = read_version(root)) return found;
    if (const Node* schema = root.find(fields::schema.name)) {
        std::string unused;
        if (auto found = within(schema->key, read(*schema, fields::schema, unused))) return found;
    }
    return Reader(catalog).fill_struct(root, effect);
}

} // namespace motes::detail
