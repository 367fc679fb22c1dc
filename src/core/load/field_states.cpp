#include "core/compile/compile.hpp"
#include "core/compile/style.hpp"
#include "core/effect/condition.hpp"
#include "core/effect/kinds.hpp"
#include "core/effect/members.hpp"
#include "core/effect/validate_draw.hpp"

#include <motes/effect_fields.hpp>

#include <fmt/format.h>

namespace motes {
namespace {

using namespace detail;

/// Has one `walk` for each type of member that holds fields.
class StateCollector {
public:
    std::vector<FieldState> states;

    template <Tabled Struct>
    void walk(const Struct& whole, const std::string& path, const Surroundings& outer) {
        Surroundings at = outer;
        if constexpr (std::is_same_v<Struct, Rule>) at.rule = &whole;
        if constexpr (std::is_same_v<Struct, Burst>) at.burst = &whole;
        if constexpr (std::is_same_v<Struct, Draw>) at.draw = &whole;
        for_each_member<Struct>([&](const Field& field, auto member) {
            const std::string inner = fmt::format("{}.{}", path, field.name);
            if constexpr (std::is_same_v<Struct, Draw>) {
                if (!suits_type(whole, field, inner)) return;
            }
            if (applies(field, inner, at)) walk(whole.*member, inner, at);
        });
    }

private:
    template <class Held>
    void walk(const Held& /*plain*/, const std::string& /*path*/, const Surroundings& /*at*/) {}

    template <class Held>
    void walk(const std::optional<Held>& held, const std::string& path, const Surroundings& at) {
        if (held) walk(*held, path, at);
    }

    template <class Element>
    void walk(const std::vector<Element>& list, const std::string& path, const Surroundings& at) {
        for (std::size_t i = 0; i < list.size(); ++i)
            walk(list[i], fmt::format("{}[{}]", path, i), at);
    }

    void walk(const Shape& shape, const std::string& path, const Surroundings& at) {
        walk_kind(shapes_of(catalog()).find(shape.type), shape.settings, path, at);
    }

    void walk(const Module& module, const std::string& path, const Surroundings& at) {
        walk_kind(modules_of(catalog()).find(module.type), module.settings, path, at);
    }

    void walk(const MaterialLayer& layer, const std::string& path, const Surroundings& at) {
        walk_kind(layers_of(catalog()).find(layer.type), layer.settings, path, at);
    }

    void walk_kind(const Kind* kind, std::span<const NamedValue> settings, const std::string& path,
                   Surroundings at) {
        at.settings = settings;
        for (const Field* field : kind->fields)
            applies(*field, fmt::format("{}.{}", path, field->name), at);
    }

    bool applies(const Field& field, const std::string& path, const Surroundings& at) {
        if (field.when != nullptr && !field.when->holds(at)) {
            states.push_back({path, field.when->needs});
            return false;
        }
        if (&field == &fields::draw_texture)
            states.push_back({path, {}, JsonValue::string(default_texture(*at.draw))});
        if (&field == &fields::draw_facing) {
            const auto facing = static_cast<std::size_t>(facing_of({.type = at.draw->type}));
            states.push_back({path, {}, JsonValue::string(field.words[facing])});
        }
        return true;
    }

    bool suits_type(const Draw& draw, const Field& field, const std::string& path) {
        const std::string_view needs = need_of_type(draw.type, field);
        if (!needs.empty()) states.push_back({path, needs});
        return needs.empty();
    }
};

} // namespace

std::vector<FieldState> field_states(const CompiledEffect& effect, std::size_t emitter) {
    const Effect& source = effect.source();
    if (emitter >= source.emitters.size()) return {};
    StateCollector collector;
    collector.walk(source.emitters[emitter], fmt::format("emitters[{}]", emitter),
                   {.effect = &source, .emitter = &source.emitters[emitter]});
    return std::move(collector.states);
}

} // namespace motes
