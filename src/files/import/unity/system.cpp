#include "files/import/unity/system.hpp"

#include "files/import/convert/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

bool has_curve(const Value& value) {
    return value.form == Value::Form::curve || std::ranges::any_of(value.parts, has_curve);
}

bool is_plain_range(const Value& value) {
    return value.form == Value::Form::range && value.parts[0].form == Value::Form::number &&
           value.parts[1].form == Value::Form::number;
}

/// Nothing for a value that no expression can spell.
std::optional<std::string> spelled(const Value& value) {
    if (is_constant(value)) return term(value);
    if (is_plain_range(value)) return term(MinMax{value.parts[0].number, value.parts[1].number});
    if (value.form != Value::Form::text) return std::nullopt;
    return value.text.find_first_of("+-?<") == std::string::npos ? value.text
                                                                 : "(" + value.text + ")";
}

template <class Spell>
Value multiplied(const Value& a, const Value& b, Spell spell) {
    if (a.form == Value::Form::number) return scaled(b, a.number);
    if (b.form == Value::Form::number) return scaled(a, b.number);
    const std::string first = spell(a);
    return first + " * " + spell(b);
}

std::array<double, 3> parts_of(Double3 v) {
    return {v.x, v.y, v.z};
}

} // namespace

System::System(Assets& files, const Hierarchy& objects, std::int64_t own_id, const Node& settings)
    : assets(files), hierarchy(objects), id(own_id), data(settings),
      initial(settings["InitialModule"]),
      renderer(objects.sibling(settings, class_id::particle_renderer)),
      placement(objects.placement_of(settings)),
      duration(std::max(settings["lengthInSec"].number(5), 0.01)),
      loops(settings["looping"].flag(true)) {}

const Node& System::module(std::string_view name) const {
    static const Node missing;
    return data[name]["enabled"].flag() ? data[name] : missing;
}

void System::report(const Node& at, Topic topic, std::string_view message) const {
    assets.file().report(at.or_else(data).error({}), emitter.name, topic, message);
}

Value System::over_cycle(const CurveRange& curve) {
    if (curve.is_curve()) keep_cycle();
    return curve.to_value();
}

std::string System::cycle_share() const {
    const float delay = emitter.delay.form == Value::Form::number ? emitter.delay.number : 0;
    const std::string time = delay == 0 ? "time" : fmt::format("(time - {})", delay);
    const std::string share = fmt::format("{} / {}", time, tidy(duration));
    return loops ? "fract(" + share + ")" : share;
}

std::string System::attribute(std::string_view name, Value at_birth) {
    std::vector<NamedValue>& all = emitter.start.attributes;
    std::string unique(name);
    for (int number = 2; std::ranges::count(all, unique, &NamedValue::name) != 0; ++number)
        unique = fmt::format("{}_{}", name, number);
    all.push_back({unique, std::move(at_birth)});
    return unique;
}

std::string System::at_birth(const Value& value, std::string_view name) {
    const std::optional<std::string> text = spelled(value);
    return text ? *text : attribute(name, value);
}

std::string System::in_flight(const Value& value, std::string_view name) {
    if (!has_curve(value)) return at_birth(value, name);
    for (const Module& known : emitter.update) {
        const bool is_same = known.type == "set" && known.settings[1].value == value;
        if (is_same && value.form == Value::Form::curve) return known.settings[0].value.text;
    }
    const Value* sample = &value;
    while (sample->form == Value::Form::curve || sample->form == Value::Form::range)
        sample = sample->parts.data();
    std::string own =
        attribute(name, sample->form == Value::Form::vector ? Value(Color{}) : Value(0));
    emitter.update.push_back({"set", {{"attribute", own}, {"value", value}}});
    return own;
}

Value System::product_at_birth(const Value& a, const Value& b, std::string_view name) {
    return multiplied(a, b, [&](const Value& value) { return at_birth(value, name); });
}

Value System::product(const Value& a, const Value& b, std::string_view name) {
    return multiplied(a, b, [&](const Value& value) { return in_flight(value, name); });
}

const std::string& System::size_now() {
    if (size_now_.empty())
        size_now_ =
            product(product("size", size_factor, "growth"), emitter.over_life.size, "growth").text;
    if (size_now_.empty()) size_now_ = "0";
    return size_now_;
}

Value System::vector(const std::array<CurveRange, 3>& parts, bool in_world, const MakeValue& make) {
    const NodePose turn =
        (in_world ? NodePose{} : axes.from_object) * NodePose::scaling({1, 1, -1});
    if (std::ranges::all_of(parts, &CurveRange::is_constant))
        return turn.offset({parts[0].mean(), parts[1].mean(), parts[2].mean()}).to_value();
    const auto value_of = [&](const CurveRange& part) {
        return make ? make(part) : part.to_value();
    };
    std::array<Value, 3> swapped;
    std::string sum;
    for (std::size_t from = 0; from < 3; ++from) {
        const std::array way = parts_of(turn.axes[from]);
        for (std::size_t to = 0; to < 3 && swaps_axes(turn); ++to) {
            if (std::abs(way[to]) > 0.5)
                swapped[to] = value_of(parts[from].times(std::round(way[to])));
        }
        if (swaps_axes(turn) || parts[from].is(0)) continue;
        sum += fmt::format("{}{} * {}", sum.empty() ? "" : " + ", term(turn.axes[from]),
                           in_flight(value_of(parts[from]), "part"));
    }
    return swaps_axes(turn) ? vector_of(std::move(swapped)) : Value(sum);
}

bool swaps_axes(const NodePose& turn) {
    return std::ranges::all_of(turn.axes, [](Double3 axis) {
        return std::max({std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)}) > 1 - 1e-7;
    });
}

Value vector_of(std::array<Value, 3> parts) {
    const auto is_plain = [](const Value& part) {
        return is_plain_range(part) || part.form == Value::Form::number;
    };
    if (std::ranges::count_if(parts, is_plain_range) < 2 || !std::ranges::all_of(parts, is_plain))
        return {std::move(parts[0]), std::move(parts[1]), std::move(parts[2])};
    const auto bound = [&](std::size_t side) {
        const auto of = [&](const Value& part) {
            return part.parts.empty() ? part : part.parts[side];
        };
        return Value(of(parts[0]), of(parts[1]), of(parts[2]));
    };
    return Value::range(bound(0), bound(1));
}

Value scaled(Value value, double factor) {
    if (tidy(factor) == 1) return value;
    if (factor == 0) return 0;
    if (value.form == Value::Form::text)
        return fmt::format("{} * {}", tidy(factor), spelled(value).value_or(""));
    value.number = tidy(value.number * factor);
    for (Value& part : value.parts) part = scaled(std::move(part), factor);
    for (KeyShape& shape : value.key_shapes) {
        for (std::vector<float>* slopes : {&shape.in, &shape.out}) {
            for (float& slope : *slopes) slope = tidy(slope * factor);
        }
    }
    if (factor < 0 && is_plain_range(value)) std::swap(value.parts[0], value.parts[1]);
    return value;
}

void put(std::vector<NamedValue>& settings, std::string name, Value value, const Value& usual) {
    if (value != usual) settings.push_back({std::move(name), std::move(value)});
}

} // namespace motes::detail::unity
