#include "model/bars.hpp"

#include "model/values.hpp"

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

/// The least and the greatest of a number or of a range of numbers.
struct Extent {
    double least = 0;
    double most = 0;
};

std::optional<Extent> extent_of(const JsonValue* value, double initial) {
    if (value == nullptr) return Extent{initial, initial};
    if (value->type == JsonValue::Type::number)
        return Extent{value->as_number(), value->as_number()};
    const JsonValue* low = value->find("min");
    const JsonValue* high = value->find("max");
    if (low == nullptr || high == nullptr || low->type != JsonValue::Type::number ||
        high->type != JsonValue::Type::number)
        return std::nullopt;
    return Extent{std::min(low->as_number(), high->as_number()),
                  std::max(low->as_number(), high->as_number())};
}

double number_at(const JsonValue& object, std::string_view path, double initial) {
    const JsonValue* value = object.find(path);
    return value != nullptr ? value->as_number() : initial;
}

double time_scale_of(const EffectText& text, std::size_t emitter) {
    return std::max(number_at(text.root(), emitter_path(emitter) + ".time_scale", 1), 1e-3);
}

/// Changes a number, or both ends of a range.
template <class Change>
Status change_numbers(EffectText& text, const std::string& path, double initial, Change change) {
    const JsonValue* given = text.root().find(path);
    if (!extent_of(given, initial)) return Error{"it is computed, so change it in the inspector"};
    const JsonValue before = given != nullptr ? *given : JsonValue::number(initial);
    JsonValue value = before;
    for (JsonValue& end : value.children.empty() ? std::span(&value, 1) : std::span(value.children))
        end.text = JsonValue::number(change(end.as_number())).text;
    return value == before ? Status{} : text.set(path, value);
}

/// A number keeps the digits that it had, and no more come from the sum.
double shifted(double number, double by, double least) {
    return std::max(round_to_decimal(number + by, 1e-6), least);
}

double burst_time(const Bar& bar, double at, double scale, double step) {
    const double latest =
        bar.duration ? round_to_decimal(*bar.duration * scale - step, 1e-6) : HUGE_VAL;
    return std::max(std::min(round_to_decimal((at - bar.start) * scale, step), latest), 0.0);
}

} // namespace

bool Bar::is_endless() const {
    if (duration) return loops && emits();
    return flows ||
           std::ranges::any_of(bursts, [](const Burst& one) { return std::isinf(one.times); });
}

double Bar::end() const {
    if (duration) return start + *duration;
    double last = start;
    for (const Burst& burst : bursts)
        last = std::max(last, burst.time +
                                  (std::isinf(burst.times) ? 0 : (burst.times - 1) * burst.every));
    return last;
}

Bar bar_of(const EffectText& text, std::size_t emitter) {
    const JsonValue& own = *text.root().find(emitter_path(emitter));
    const double scale = time_scale_of(text, emitter);
    const auto delay = extent_of(own.find("delay"), 0);
    const auto duration = extent_of(own.find("duration"), 0);
    const auto life = extent_of(own.find("start.life"), 1);
    Bar bar{.start = (delay.value_or(Extent{}).least - number_at(own, "prewarm", 0)) / scale,
            .is_nested = own.find("effect") != nullptr};
    bar.can_move = delay.has_value();
    bar.can_stretch = duration && !bar.is_nested;
    bar.can_set_life = life && !bar.is_nested;
    bar.life = bar.is_nested ? 0 : life.value_or(Extent{1, 1}).most / scale;
    if (own.find("duration") != nullptr)
        bar.duration = duration.value_or(Extent{1, 1}).most / scale;
    bar.loops = own.find("loop") != nullptr && own.find("loop")->text == "true";
    for (const char* flow : {"emit.rate", "emit.per_distance"})
        bar.flows =
            bar.flows || (own.find(flow) != nullptr && *own.find(flow) != JsonValue::number(0));
    for (const JsonValue& burst : elements_of(text, emitter_path(emitter) + ".emit.bursts")) {
        const double every = number_at(burst, "every", 0) / scale;
        bar.bursts.push_back({bar.start + number_at(burst, "time", 0) / scale, every,
                              every > 0 ? number_at(burst, "times", HUGE_VAL) : 1});
    }
    return bar;
}

Status drag_bar(EffectText& text, std::size_t emitter, BarGrip grip, double from, double to,
                double step) {
    const std::string path = emitter_path(emitter);
    if (text.root().find(path) == nullptr) return Error{"no such emitter"};
    const Bar bar = bar_of(text, emitter);
    const double scale = time_scale_of(text, emitter);
    const double waited = extent_of(text.root().find(path + ".delay"), 0).value_or(Extent{}).least;
    const auto shift = [&](const char* field, double by, double least) {
        return change_numbers(text, member_path(path, field), 0,
                              [&](double number) { return shifted(number, by, least); });
    };
    double moved = std::max(round_to_decimal(waited + (to - from) * scale, step), 0.0) - waited;
    switch (grip.part) {
    case BarGrip::Part::whole: return shift("delay", moved, 0);
    case BarGrip::Part::start:
        if (!bar.duration) return shift("delay", moved, 0);
        moved = std::min(moved, *bar.duration * scale - step);
        if (Status shortened = shift("duration", -moved, step); !shortened) return shortened;
        return shift("delay", moved, 0);
    case BarGrip::Part::end:
        return shift("duration",
                     std::max(round_to_decimal((to - bar.start) * scale, step), step) -
                         bar.duration.value_or(0) * scale,
                     step);
    case BarGrip::Part::life: {
        const double life = std::max(round_to_decimal((to - bar.end()) * scale, step), step);
        return change_numbers(text, path + ".start.life", 1, [&](double number) {
            return bar.life > 0 ? round_to_decimal(number * life / (bar.life * scale), step / 10)
                                : life;
        });
    }
    case BarGrip::Part::burst: break;
    }
    return change_numbers(text, element_path(path + ".emit.bursts", grip.burst) + ".time", 0,
                          [&](double /*time*/) { return burst_time(bar, to, scale, step); });
}

Status add_burst(EffectText& text, std::size_t emitter, double time, double step) {
    if (text.root().find(emitter_path(emitter)) == nullptr) return Error{"no such emitter"};
    const std::string list = emitter_path(emitter) + ".emit.bursts";
    const std::span<const JsonValue> bursts = elements_of(text, list);
    const JsonValue* count = bursts.empty() ? nullptr : bursts.back().find("count");
    const double at = burst_time(bar_of(text, emitter), time, time_scale_of(text, emitter), step);
    return text.append(list, JsonValue::object()
                                 .put("time", JsonValue::number(at))
                                 .put("count", count != nullptr ? *count : JsonValue::number(10)));
}

} // namespace motes::editor
