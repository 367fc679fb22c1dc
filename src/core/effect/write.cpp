#include "core/effect/write.hpp"

#include "core/effect/kinds.hpp"
#include "core/effect/members.hpp"
#include "core/effect/write_value.hpp"

#include <motes/effect_file.hpp>

namespace motes::detail {
namespace {

/// Has one `json` for each type of member that the tables hold.
class Writer {
public:
    explicit Writer(const Catalog& catalog) : catalog_(catalog) {}

    template <Tabled Struct>
    [[nodiscard]] Json json_struct(const Struct& whole, Json object = Json::object()) const {
        [[maybe_unused]] static const Struct initial = defaults<Struct>();
        for_each_member<Struct>([&](const Field& field, auto member) {
            bool is_meant = field.required;
            if constexpr (std::is_same_v<Struct, Draw>)
                is_meant = &field == &fields::draw_texture && whole.keeps_soft_texture;
            if (is_meant || whole.*member != initial.*member) {
                object.add(field.name, json(whole.*member, field));
            }
        });
        // With a line for each of their fields, one edit is one line of a diff.
        object.spread = std::is_same_v<Struct, Effect> || std::is_same_v<Struct, Emitter> ||
                        (std::is_same_v<Struct, Start> && object.children.size() > 2);
        return object;
    }

private:
    template <class Held>
    [[nodiscard]] Json json(const Held& held, const Field& field) const {
        if constexpr (Tabled<Held>) {
            return json_struct(held);
        } else {
            return write(held, field);
        }
    }

    template <class Held>
    [[nodiscard]] Json json(const std::optional<Held>& held, const Field& field) const {
        return json(*held, field);
    }

    template <class Element>
    [[nodiscard]] Json json(const std::vector<Element>& elements, const Field& field) const {
        Json list = Json::list();
        for (const Element& element : elements) list.children.push_back(json(element, field));
        list.spread = elements.size() > 1;
        return list;
    }

    static Json json(const std::vector<NamedValue>& map, const Field& field) {
        Json object = Json::object();
        for (const auto& [name, value] : map) object.add(name, write(value, field));
        return object;
    }

    [[nodiscard]] Json json(const Blend& blend, const Field& /*field*/) const {
        const auto name = blend_name(blend);
        return name ? Json::string(*name) : json_struct(blend);
    }

    [[nodiscard]] Json json(const Shape& shape, const Field& /*field*/) const {
        return json_kind(*shapes_of(catalog_).find(shape.type), shape.settings);
    }

    [[nodiscard]] Json json(const Module& module, const Field& /*field*/) const {
        Json object = json_kind(*modules_of(catalog_).find(module.type), module.settings);
        if (!module.enabled) object.add(fields::module_enabled.name, write(false, {}));
        return object;
    }

    [[nodiscard]] Json json(const MaterialLayer& layer, const Field& /*field*/) const {
        Json object = json_kind(*layers_of(catalog_).find(layer.type), layer.settings);
        if (!layer.enabled) object.add(fields::module_enabled.name, write(false, {}));
        return object;
    }

    [[nodiscard]] Json json(const Collider& collider, const Field& /*field*/) const {
        Json object = json_kind(*colliders_of(catalog_).find(collider.type), collider.settings);
        if (collider.id != 0) object.add(fields::collider_id.name, Json::integer(collider.id));
        return object;
    }

    static Json json_kind(const Kind& kind, const std::vector<NamedValue>& settings) {
        Json object = Json::object();
        object.add("type", Json::string(kind.name));
        for (const auto& [name, value] : settings) {
            object.add(name, write(value, *find_setting(kind, name)));
        }
        return object;
    }

    const Catalog& catalog_;
};

} // namespace

Json write_json(const Effect& effect, const Catalog& catalog) {
    Json head = Json::object();
    head.add(fields::version.name, Json::integer(format_version));
    return Writer(catalog).json_struct(effect, std::move(head));
}

std::string write_text(const Effect& effect, const Catalog& catalog) {
    return lay_out(write_json(effect, catalog));
}

} // namespace motes::detail
