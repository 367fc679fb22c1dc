#include "property/random_effect.hpp"

#include <motes/effect_fields.hpp>
#include <motes/effect_file.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

// A draft ignores the rules that join several fields. What the reader then refuses is cut out.
namespace motes::test {
namespace {

using Kind = FieldInfo::Kind;

constexpr std::array<std::string_view, 3> own_attributes{"u", "v", "w"};

/// Only expressions keep a -0: as a field's value it equals the default 0, and is not written.
std::string spelt(float number) {
    return std::signbit(number) && number == 0 ? "-0.0" : JsonValue::number(number).text;
}

std::string joined(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) text += part;
    return text;
}

class Drafter {
public:
    explicit Drafter(Dice& dice)
        : dice_(dice), extreme_share_(dice.one_of({0.0F, 0.0F, 0.04F, 0.15F})),
          emitters_(1 + dice.below(random_names.size())), first_width_(dice.below(3)),
          has_names_(dice.chance(0.8F)), has_parameters_(dice.chance(0.6F)) {}

    JsonValue any(const FieldInfo& field) {
        switch (field.kind) {
        case Kind::value: return value(field, width_of(field), 0);
        case Kind::number: return JsonValue::number(number(field));
        case Kind::whole: return whole(field);
        case Kind::flag: return JsonValue::boolean(dice_.chance(0.7F));
        case Kind::word:
            if (!field.fields.empty() && dice_.chance(0.2F)) return section(field);
            return JsonValue::string(dice_.among(field.words));
        case Kind::text: return JsonValue::string(text(field));
        case Kind::texture: return JsonValue::string(texture(field));
        case Kind::mesh: return JsonValue::string(dice_.among(builtin_meshes()).source);
        case Kind::file: return JsonValue::string("tiny.fga");
        case Kind::emitter: return JsonValue::string(emitter_name(dice_.below(emitters_)));
        case Kind::section: return section(field);
        case Kind::list: return list(field);
        case Kind::map: return map(field);
        case Kind::typed: return typed(dice_.among(field.fields));
        }
        throw std::logic_error("the generator lacks a kind of field");
    }

private:
    /// Favours what makes particles, and what several other fields depend on.
    bool wants(const FieldInfo& section, const FieldInfo& field) {
        if (field.required || (field.name == "emit" && !is_entry_) || field.name == "mesh")
            return true;
        if (field.name == "enabled") return dice_.chance(0.1F);
        if (section.name == "emitter" && is_entry_) return wants_in_entry(field);
        if (field.name == "effect") return false;
        if (field.name == "parameters") return has_parameters_ && section.name != "emitter";
        if (field.name == "follow") return dice_.chance(0.4F);
        if (field.name == "attributes" && section.name == "start") return has_attributes_;
        if (field.name == "head") return dice_.chance(0.15F);
        if (field.name == "start" && section.name == "emitter" && has_attributes_) return true;
        if (field.name == "name") return has_names_;
        if (field.name == "rate" && section.name == "emit") return dice_.chance(0.9F);
        if (field.name == "rate" || field.name == "type") return dice_.chance(0.75F);
        if (section.find("places") != nullptr) return dice_.chance(0.5F);
        const bool holds_more = !field.fields.empty() && field.name != "flipbook";
        if (holds_more || section.fields.size() <= 6) return dice_.chance(0.55F);
        return dice_.chance(section.name == "start" ? 0.45F : 0.25F);
    }

    bool wants_in_entry(const FieldInfo& field) {
        if (field.name == "name") return has_names_;
        const auto is = [&](auto... names) { return ((field.name == names) || ...); };
        return is("effect") || (is("transform", "delay", "parameters", "duration", "time_scale") &&
                                dice_.chance(0.5F));
    }

    JsonValue section(const FieldInfo& info) {
        JsonValue object = JsonValue::object();
        const bool is_emitter = info.name == "emitter";
        if (is_emitter) is_entry_ = dice_.chance(0.12F);
        if (is_emitter) has_attributes_ = dice_.chance(0.4F);
        for (const FieldInfo& field : info.fields) {
            if (is_emitter || field.name == "colliders") part_ = field.name;
            if (!wants(info, field)) continue;
            if (info.name == "draw" || info.name == "head") in_material_ = field.name == "material";
            const bool is_own_name = is_emitter && field.name == "name";
            object.put(field.name,
                       is_own_name ? JsonValue::string(emitter_name(named_++)) : any(field));
        }
        if (info.name == "material") in_material_ = false;
        return object;
    }

    JsonValue typed(const FieldInfo& type) {
        return section(type).put("type", JsonValue::string(type.name));
    }

    JsonValue list(const FieldInfo& field) {
        const FieldInfo& element = field.fields[0];
        std::vector<JsonValue> elements(field.name == "emitters" ? emitters_ : 1 + dice_.below(3));
        for (JsonValue& each : elements) each = any(element);
        if (const FieldInfo* collide = element.find("collide"); collide && dice_.chance(0.4F)) {
            elements.push_back(typed(*collide));
        }
        return JsonValue::list(std::move(elements));
    }

    JsonValue map(const FieldInfo& field) {
        if (field.name == "parameters" && is_entry_)
            return JsonValue::object().put("heat", value(field.fields[0], 1, 0));
        const bool is_constant = field.name == "parameters";
        JsonValue object = JsonValue::object();
        if (field.name == "textures") return object.put("extra", any(field.fields[0]));
        if (field.name == "variables") return object.put("own", value(field.fields[0], 1, 0));
        for (std::size_t i = 0; i < 3; ++i) {
            object.put(is_constant ? random_parameters[i] : own_attributes[i],
                       value(field.fields[0], named_width(i), is_constant ? deepest : 0));
        }
        return object;
    }

    /// It differs between effects, so that a swap meets a name of another kind.
    [[nodiscard]] std::size_t named_width(std::size_t index) const {
        return std::array<std::size_t, 3>{1, 3, 4}[(index + first_width_) % 3];
    }

    [[nodiscard]] std::string emitter_name(std::size_t index) const {
        return has_names_ ? std::string(random_names[index]) : std::to_string(index);
    }

    std::string_view text(const FieldInfo& field) {
        if (field.name == "name") return dice_.among(random_names);
        if (field.name == "effect") return "nested.json";
        if (field.name != "attribute") return "\"Quoted\", \\ \t\n // \xc3\xa9 \xf0\x9f\x94\xa5";
        using Target = std::pair<std::string_view, std::size_t>;
        const std::size_t own = dice_.below(3);
        const auto [name, width] = has_attributes_ && dice_.chance(0.5F)
                                       ? Target{own_attributes[own], named_width(own)}
                                       : dice_.one_of<Target>({{"position", 3},
                                                               {"velocity", 3},
                                                               {"velocity.y", 1},
                                                               {"life", 1},
                                                               {"size", 1},
                                                               {"rotation", 1},
                                                               {"spin", 1},
                                                               {"color", 4},
                                                               {"color.a", 1}});
        target_width_ = width;
        return name;
    }

    /// One that emits comes from `tiny_image`, as a built-in one is slow to generate.
    std::string_view texture(const FieldInfo& field) {
        return field.required ? "tiny.png" : dice_.among(builtin_textures()).source;
    }

    JsonValue whole(const FieldInfo& field) {
        const double least = std::max(field.min, -2.0F);
        const double most = std::min<double>(field.max, 4'294'967'295);
        if (dice_.chance(extreme_share_)) return JsonValue::number(most);
        const auto choices = static_cast<std::size_t>(std::min(most - least + 1, 6.0));
        const double scale = field.name == "capacity" ? 17 : 1;
        return JsonValue::number((least + static_cast<double>(dice_.below(choices))) * scale);
    }

    float number(const FieldInfo& field) {
        // A longer one is only slower.
        const float most = field.name == "prewarm" ? 0.5F : field.max;
        if (dice_.chance(extreme_share_)) return std::clamp(dice_.extreme(), field.min, most);
        float usual = field.unit == "seconds" ? 0.8F : 2;
        if (field.unit.starts_with("degrees")) usual = 200;
        if (field.unit.starts_with("particles")) usual = part_ == "emit" ? 150 : 8;
        if (field.initial) usual = std::max(usual, static_cast<float>(field.initial->as_number()));
        const float drawn = dice_.between(std::max(field.min, -usual), std::min(most, usual));
        return dice_.chance(0.15F) ? std::clamp(std::round(drawn), field.min, most) : drawn;
    }

    std::size_t width_of(const FieldInfo& field) {
        switch (field.parts) {
        case FieldInfo::Parts::number: return 1;
        case FieldInfo::Parts::pair: return 2;
        case FieldInfo::Parts::vector: return 3;
        case FieldInfo::Parts::color: return 4;
        case FieldInfo::Parts::tint: return dice_.chance(0.5F) ? 1 : 4;
        case FieldInfo::Parts::any: break;
        }
        const bool is_number_or_vector =
            field.name == "rotation" || field.name == "spin" || field.name == "scale";
        return is_number_or_vector ? dice_.one_of<std::size_t>({1, 3}) : target_width_;
    }

    /// At `deepest` it is a constant.
    JsonValue value(const FieldInfo& field, std::size_t width, int depth) {
        const auto inner = [&] { return value(field, width, depth + 1); };
        switch (depth < deepest ? dice_.below(depth == 0 ? 8 : 20) : 4) {
        case 0: {
            JsonValue range = JsonValue::object().put("min", inner());
            return range.put("max", inner());
        }
        case 1: return JsonValue::object().put("choose", JsonValue::list({inner(), inner()}));
        case 2: return curve(field, width, depth);
        case 3: return JsonValue::string(expression(width, 2));
        default: break;
        }
        if (width == 1) return JsonValue::number(number(field));
        std::vector<JsonValue> parts(width);
        for (JsonValue& part : parts) part = value(field, 1, std::min(depth + 1, deepest));
        return JsonValue::list(std::move(parts));
    }

    JsonValue curve(const FieldInfo& field, std::size_t width, int depth) {
        std::vector<float> times(1 + dice_.below(4));
        for (float& time : times)
            time = dice_.chance(extreme_share_) ? dice_.extreme() : dice_.share();
        if (dice_.chance(0.4F)) times = {0, 1};
        if (dice_.chance(0.1F)) times.push_back(times.back());
        std::ranges::sort(times);
        JsonValue keys = JsonValue::list();
        for (const float time : times) {
            keys.children.push_back(
                JsonValue::list({JsonValue::number(time), value(field, width, depth + 1)}));
            if (dice_.chance(0.3F)) keys.children.back().children.push_back(key_shape());
        }
        JsonValue made = JsonValue::object().put("curve", std::move(keys));
        const bool has_own_time =
            part_ == "over_life" || part_ == "update" || part_ == "draw" || part_ == "head";
        if (dice_.chance(has_own_time ? 0.2F : 0.7F)) {
            made.put("over", JsonValue::string(expression(1, 1)));
        }
        if (dice_.chance(0.5F)) return made;
        return made.put("ease", JsonValue::string(dice_.one_of({"smooth", "step", "in", "out"})));
    }

    JsonValue key_shape() {
        if (dice_.chance(0.4F))
            return JsonValue::string(dice_.one_of({"linear", "smooth", "step"}));
        const FieldInfo slope{.min = -1e38F, .max = 1e38F};
        JsonValue tangents = JsonValue::object();
        for (const char* side : {"in", "out"}) {
            if (dice_.chance(0.7F)) tangents.put(side, JsonValue::number(number(slope)));
        }
        return tangents;
    }

    std::string expression(std::size_t width, int depth) {
        if (width == 2) return joined({"vec2(", expression(1, depth), ", 0.5)"});
        if (width == 4) return joined({"vec4(", expression(3, depth), ", ", expression(1, 0), ")"});
        const auto inner = [&](std::size_t parts) { return expression(parts, depth - 1); };
        const auto fitted = [&](const std::string& term) {
            return joined({"vec3(", term, width == 1 ? dice_.one_of({").x", ").y", ")[2]"}) : ")"});
        };
        switch (dice_.below(depth > 0 ? 9 : 3)) {
        case 0:
            return fitted(
                spelt(dice_.chance(extreme_share_) ? dice_.extreme() : 3 * dice_.share()));
        case 1:
        case 2: return fitted(variable());
        case 3:
        case 4:
            return joined({"(", inner(width), dice_.one_of({" + ", " - ", " * ", " / ", " % "}),
                           inner(dice_.chance(0.5F) ? 1 : width), ")"});
        case 5:
            return joined({"(", inner(1), dice_.one_of({" < ", " >= ", " == ", " && ", " ^^ !"}),
                           inner(1), " ? ", inner(width), " : -", inner(width), ")"});
        default: return fitted(call(dice_.chance(0.7F) ? width : 3, depth - 1));
        }
    }

    std::string call(std::size_t width, int depth) {
        const std::string_view usage = term(true);
        std::string made(usage.substr(0, usage.find('(') + 1));
        const bool builds_vector = usage.starts_with("vec");
        for (auto commas = std::ranges::count(usage, ','); commas >= 0; --commas) {
            made.append(expression(builds_vector ? 1 : width, depth)).append(commas ? ", " : ")");
        }
        return builds_vector ? made + ".xyx" : made;
    }

    /// Of one part or three.
    std::string variable() {
        const bool has_particle = part_ != "emit" && part_ != "delay" && part_ != "duration" &&
                                  part_ != "colliders" && part_ != "transform" &&
                                  part_ != "parameters";
        const std::size_t index = dice_.below(3);
        const std::string_view cut = named_width(index) == 4 ? ".gba" : "";
        if (has_parameters_ && dice_.chance(0.25F)) return joined({random_parameters[index], cut});
        if (!has_particle) return dice_.one_of({"time", "dt", "detail", "pi"});
        if (in_material_ && dice_.chance(0.4F)) {
            return dice_.one_of({"uv.x", "uv.yxy", "texel.rga", "normal", "view", "vertex",
                                 "flow.y", "sample(texture, uv * 2).a", "sample(extra, uv).rgb",
                                 "own"});
        }
        if (has_attributes_ && dice_.chance(0.3F)) return joined({own_attributes[index], cut});
        const std::string_view name = term(false);
        return joined({name, name == "color" ? ".rba" : ""});
    }

    std::string_view term(bool is_function) {
        static const std::vector<ExpressionTerm> terms = expression_terms();
        for (;;) {
            const std::string_view usage = dice_.among(terms).usage;
            if (usage.ends_with(')') == is_function) return usage;
        }
    }

    static constexpr int deepest = 2;

    Dice& dice_;
    float extreme_share_; ///< The share of numbers that are extreme.
    std::size_t emitters_;
    std::size_t first_width_;
    bool has_names_;
    bool has_parameters_;
    bool has_attributes_ = false;
    bool is_entry_ = false; ///< The emitter that is being drafted stands for an effect.
    bool in_material_ = false;
    std::size_t named_ = 0;        ///< Emitters.
    std::size_t target_width_ = 1; ///< Of the attribute that a module last named.
    std::string_view part_;        ///< The field of the emitter that is being drafted.
};

Result<Image> tiny_image(std::string_view /*source*/) {
    return Image{3, 1, {255, 0, 0, 255, 0, 0, 0, 0, 9, 99, 199, 160}};
}

Result<VectorField> tiny_field(std::string_view /*source*/) {
    return read_vector_field("2,1,2, -2,-1,-2, 2,3,2, 0,1,0, 3,0,-1, -1,2,0.5, 0,0,0");
}

Result<std::string> nested_effect(std::string_view /*source*/) {
    return std::string(
        R"({"motes": 1, "parameters": {"heat": 1}, "colliders": [{"type": "box", "center": [1, -1, 0], "rotation": 20}],
        "emitters": [
          {"duration": 0.3, "loop": true, "emit": {"rate": "9 * heat", "bursts": [{"time": 0.1, "count": 2}]},
           "start": {"spread": 90, "speed": {"curve": [[0, 1], [1, 3]]}}, "update": ["gravity", "collide"],
           "on": [{"event": "hit", "spawn": "1", "along_normal": true}]},
          {"space": "local", "emit": {"bursts": [{}]}, "start": {"position": [1, 0, 0]}, "update": ["orbit"]}]})");
}

/// Removes the field, or else the nearest thing that holds it. False if there is none.
bool cut_out(EffectText& text, std::string_view field) {
    while (!text.erase(field)) {
        const std::size_t end = field.find_last_of(".[");
        if (end == std::string_view::npos) return false;
        field = field.substr(0, end);
    }
    return true;
}

} // namespace

Result<CompiledEffect> read_random_effect(std::string_view text) {
    return read_effect(
        text,
        {.loaders = {.image = tiny_image, .vector_field = tiny_field, .effect = nested_effect}});
}

RandomEffect random_effect(Dice& dice) {
    static const FieldInfo format = effect_fields();
    for (;;) {
        EffectText text = *EffectText::parse(R"({"motes": 1})");
        const JsonValue draft = Drafter(dice).any(format);
        for (const JsonValue& member : draft.children) {
            if (!text.set(member.key, member)) throw std::logic_error("the draft is not JSON");
        }
        for (bool goes_on = true; goes_on;) {
            Result<CompiledEffect> read = read_random_effect(text.text());
            if (read) return {text.text(), *std::move(read)};
            goes_on = cut_out(text, read.error().field);
        }
    }
}

} // namespace motes::test
