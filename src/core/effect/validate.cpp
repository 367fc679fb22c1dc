#include "core/effect/validate.hpp"

#include "core/effect/kinds.hpp"
#include "core/effect/members.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/effect/validate_text.hpp"
#include "core/effect/validate_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes::detail {
namespace {

Finding refuse_field(std::string_view path, std::string message) {
    return within(path, refuse(std::move(message)));
}

bool is_identifier(std::string_view name) {
    const auto digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto allowed = [&](char c) {
        return digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    return !name.empty() && !digit(name.front()) && std::ranges::all_of(name, allowed);
}

Finding validate_name(std::string_view name) {
    if (is_identifier(name) && name.size() <= limits::name_bytes) return {};
    return refuse(fmt::format("{} cannot be a name: use at most {} letters, digits and '_', and do "
                              "not start with a digit",
                              quote(name), limits::name_bytes));
}

Finding validate_unique(const std::vector<NamedValue>& list, std::size_t index) {
    const std::string& name = list[index].name;
    if (&*std::ranges::find(list, name, &NamedValue::name) == &list[index]) return {};
    return refuse_name(name, fmt::format("{} is given twice; remove one", quote(name)));
}

// The rules that join several fields of a struct.

template <class Struct>
Finding validate_whole(const Struct& /*whole*/) {
    return {};
}

Finding validate_whole(const Burst& burst) {
    if (burst.every && burst.duration > 0) {
        return refuse_field("duration", "a burst with a 'duration' cannot have 'every'; give the "
                                        "emitter a 'duration' and 'loop' to repeat it");
    }
    if (burst.every || burst.times.value_or(1) == 1) return {};
    return refuse_field("times",
                        "a burst that repeats needs 'every', the seconds between its repeats");
}

Finding validate_whole(const MaterialAttribute& attribute) {
    return within("name", validate_name(attribute.name));
}

Finding validate_whole(const Draw& draw) {
    return validate_draw(draw);
}

/// An entry that stands for an effect has none of an emitter's own fields.
Finding validate_entry(const Emitter& entry) {
    if (entry.effect.empty()) {
        if (entry.parameters.empty()) return {};
        return refuse_name("parameters", "an emitter has no 'parameters' of its own; declare them "
                                         "beside 'emitters', or name an 'effect' to give them to");
    }
    if (auto found = validate_line(entry.effect, "path", limits::path_bytes))
        return within("effect", std::move(found));
    const Emitter plain;
    Finding found;
    for_each_member<Emitter>([&](const Field& field, auto member) {
        if (found || entry.*member == plain.*member || field.when != &when::emitter) return;
        found = refuse_name(field.name,
                            fmt::format("an entry with an 'effect' has no {}; change it in {}, or "
                                        "give that a parameter",
                                        quote(field.name), quote(entry.effect)));
    });
    return found;
}

Finding validate_whole(const Emitter& emitter) {
    if (auto found = validate_line(emitter.name, "name", limits::name_bytes)) {
        return within("name", std::move(found));
    }
    if (auto found = validate_entry(emitter)) return found;
    if (auto found = validate_head(emitter)) return found;
    if (!emitter.loop) return {};
    if (!emitter.duration.is_set()) {
        return refuse_field("loop",
                            "'loop' repeats the emitter's 'duration'; give it one, or leave both "
                            "out to emit without end");
    }
    Field cycle = fields::duration;
    cycle.min = fields::shortest_period;
    Finding found = within("duration", validate_value(emitter.duration, cycle, {}));
    if (found) found->message.insert(0, "with 'loop', ");
    return found;
}

Finding validate_burst_total(const Effect& effect) {
    std::size_t bursts = 0;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        bursts += effect.emitters[i].emit.bursts.size();
        if (bursts <= limits::bursts) continue;
        return refuse_field(fmt::format("emitters[{}].emit.bursts", i),
                            fmt::format("with these the effect has more than the limit of {} "
                                        "bursts; repeat one with 'every' instead",
                                        limits::bursts));
    }
    return {};
}

Finding validate_whole(const Effect& effect) {
    if (auto found = validate_burst_total(effect)) return found;
    std::map<std::string, std::size_t> owners;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (effect.emitters[i].name.empty()) owners.emplace(std::to_string(i), i);
    }
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const std::string& name = effect.emitters[i].name;
        if (name.empty()) continue;
        if (const auto [owner, added] = owners.emplace(name, i); !added) {
            return refuse_field(
                fmt::format("emitters[{}].name", i),
                fmt::format("emitters[{}] already goes by the name {}; choose another",
                            owner->second, quote(name)));
        }
    }
    return validate_rules(effect);
}

/// Has one `check` for each type of member that the tables hold.
class Validator {
public:
    Validator(const Effect& effect, const Catalog& catalog)
        : catalog_(catalog), flat_(effect.dimensions == 2) {}

    template <Tabled Struct>
    Finding check(const Struct& whole, const Field& /*field*/) {
        if constexpr (std::is_same_v<Struct, Emitter>) timed_ = whole.duration.is_set();
        Finding found;
        for_each_member<Struct>([&](const Field& field, auto member) {
            if (found) return;
            if constexpr (std::is_same_v<Struct, Effect> || std::is_same_v<Struct, Emitter>) {
                section_ = &field;
            }
            found = within(field.name, check(whole.*member, field));
        });
        return found ? found : validate_whole(whole);
    }

private:
    Finding check(const Value& value, const Field& field) {
        const bool is_optional =
            &field == &fields::duration || &field == &fields::start_vertical_spread;
        if (is_optional && !value.is_set()) return {};
        return validate_value(value, field, rules());
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Finding check(Number number, const Field& field) {
        return validate_number(static_cast<double>(number), field);
    }

    template <class Word>
        requires std::is_enum_v<Word>
    Finding check(Word word, const Field& field) {
        if (static_cast<std::size_t>(word) < field.words.size()) return {};
        return refuse(fmt::format("{} cannot be this enumerator", quote(field.name)));
    }

    static Finding check(const std::string& text, const Field& field) {
        if (!find_invalid_utf8(text)) return {};
        return refuse(fmt::format("{} is not valid UTF-8", quote(field.name)));
    }

    template <class Type>
    Finding check(const std::optional<Type>& maybe, const Field& field) {
        return maybe ? check(*maybe, field) : Finding{};
    }

    template <class Element>
    Finding check(const std::vector<Element>& list, const Field& field) {
        Finding found = validate_length(field, list.size());
        for (std::size_t i = 0; !found && i < list.size(); ++i) {
            found = within(i, check(list[i], field));
        }
        return found;
    }

    Finding check(const std::vector<NamedValue>& map, const Field& field) {
        if (auto found = validate_length(field, map.size())) return found;
        const ValueRules each =
            &field == &fields::parameters ? ValueRules{.constant = true} : rules();
        for (std::size_t i = 0; i < map.size(); ++i) {
            const auto& [name, value] = map[i];
            if (auto found = validate_name(name)) return refuse_name(name, found->message);
            if (auto found = validate_unique(map, i)) return found;
            const Field entry{.name = name, .type = field.type};
            if (auto found = within(name, validate_value(value, entry, each))) return found;
        }
        return {};
    }

    Finding check(const Shape& shape, const Field& /*field*/) {
        return check_kind(shapes_of(catalog_), shape.type, shape.settings);
    }

    Finding check(const Module& module, const Field& /*field*/) {
        return check_kind(modules_of(catalog_), module.type, module.settings);
    }

    Finding check(const MaterialLayer& layer, const Field& /*field*/) {
        return check_kind(layers_of(catalog_), layer.type, layer.settings);
    }

    Finding check(const Collider& collider, const Field& /*field*/) {
        return check_kind(colliders_of(catalog_), collider.type, collider.settings);
    }

    Finding check_kind(const Family& family, const std::string& type,
                       const std::vector<NamedValue>& settings) {
        const Kind* kind = family.find(type);
        if (kind == nullptr) return family.unknown(type);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            const auto& [name, value] = settings[i];
            const Field* field = find_setting(*kind, name);
            if (field == nullptr) return family.unknown_setting(*kind, name);
            if (auto found = validate_unique(settings, i)) return found;
            if (auto found = within(name, check(value, *field))) return found;
        }
        for (const Field* field : kind->fields) {
            if (field->required &&
                std::ranges::find(settings, field->name, &NamedValue::name) == settings.end()) {
                return refuse(fmt::format("the {} {} needs {}", family.noun, quote(type),
                                          quote(field->name)));
            }
        }
        return {};
    }

    [[nodiscard]] ValueRules rules() const {
        ValueRules rules{.flat = flat_};
        if (section_->curve_axis == no_axis) {
            rules.no_curve_time = "a curve here has no time to run along; give it an 'over'";
        } else if (!timed_ && section_->curve_axis == fields::duration.name) {
            rules.no_curve_time =
                "a curve here runs over the emitter's 'duration'; give the emitter one or the "
                "curve an 'over', or use 'over_life' for a change as particles age";
        }
        return rules;
    }

    const Catalog& catalog_;
    bool flat_;
    bool timed_ = false;             ///< The emitter being checked has a duration.
    const Field* section_ = nullptr; ///< The effect's or the emitter's field being checked.
};

} // namespace

std::optional<Fault> validate(const Effect& effect, const Catalog& catalog) {
    return Validator(effect, catalog).check(effect, Field{});
}

} // namespace motes::detail
