#include "model/curves.hpp"

#include "model/values.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace motes::editor {
namespace {

const JsonValue* tangent_of(const JsonValue& key, Side side) {
    return has_tangents(key) ? key.children[2].find(name_of(side)) : nullptr;
}

/// The way from one key to the next. But for a step, each of its numbers is a cubic.
class Span {
public:
    Span(const JsonValue& curve, std::size_t first, std::size_t second)
        : from_(curve.find("curve")->children[first]), to_(curve.find("curve")->children[second]),
          start_(from_.children[0].as_number()), length_(to_.children[0].as_number() - start_),
          low_(numbers_between(from_.children[1], to_.children[1], 0)),
          high_(numbers_between(from_.children[1], to_.children[1], 1)) {
        if (const JsonValue* ease = curve.find("ease")) ease_ = ease->text;
        if (ease_ == "step" && tangent_of(from_, Side::out) != nullptr) ease_ = "linear";
        if (from_.children.size() > 2 && !has_tangents(from_)) ease_ = from_.children[2].text;
    }

    [[nodiscard]] bool is_bent_by_tangents() const {
        return !holds() &&
               (tangent_of(from_, Side::out) != nullptr || tangent_of(to_, Side::in) != nullptr);
    }

    [[nodiscard]] std::vector<double> at(double time) const {
        std::vector<double> numbers = low_;
        const double x = (time - start_) / length_;
        for (std::size_t i = 0; i < numbers.size() && !holds(); ++i) {
            numbers[i] += (high_[i] - low_[i]) * x * x * (3 - 2 * x) +
                          x * (1 - x) * (rise(Side::out, i) * (1 - x) - rise(Side::in, i) * x);
        }
        return numbers;
    }

    [[nodiscard]] std::vector<double> slope(double time) const {
        std::vector<double> slopes(low_.size());
        const double x = (time - start_) / length_;
        for (std::size_t i = 0; i < slopes.size() && !holds(); ++i) {
            slopes[i] =
                ((high_[i] - low_[i]) * 6 * x * (1 - x) +
                 rise(Side::out, i) * (1 - x) * (1 - 3 * x) - rise(Side::in, i) * x * (2 - 3 * x)) /
                length_;
        }
        return slopes;
    }

private:
    [[nodiscard]] bool holds() const { return ease_ == "step" || !(length_ > 0); }

    /// The slope at the start, which is the side `out`, or at the end, times the length.
    [[nodiscard]] double rise(Side side, std::size_t part) const {
        const double change = high_[part] - low_[part];
        if (const JsonValue* tangent = tangent_of(side == Side::out ? from_ : to_, side)) {
            if (part < tangent->children.size())
                return tangent->children[part].as_number() * length_;
            const bool is_still_alpha = part == 3 && change == 0;
            if (tangent->children.empty() && !is_still_alpha) return tangent->as_number() * length_;
        }
        if (ease_ == "in" || ease_ == "out") return ease_ == name_of(side) ? 2 * change : 0;
        return ease_ == "smooth" ? 0 : change;
    }

    const JsonValue& from_;
    const JsonValue& to_;
    double start_;
    double length_;
    std::vector<double> low_;
    std::vector<double> high_;
    std::string_view ease_ = "linear";
};

/// The index of the first key after the time.
std::size_t key_after(const std::vector<JsonValue>& keys, double time) {
    const auto later = [&](const JsonValue& key) { return key.children[0].as_number() > time; };
    return std::ranges::find_if(keys, later) - keys.begin();
}

/// Outside the keys it has no length.
Span span_before(const JsonValue& curve, std::size_t key) {
    return {curve, key == 0 ? 0 : key - 1, std::min(key, curve.find("curve")->children.size() - 1)};
}

std::vector<double> tidied(std::vector<double> numbers, double share) {
    for (double& number : numbers) number = round_to_decimal(number, std::abs(number) * share);
    return numbers;
}

JsonValue slope_value(const std::vector<double>& slope) {
    return slope.empty() ? JsonValue::number(0) : from_numbers(tidied(slope, 1e-3));
}

/// Spells out the tangent on one side of a key. An ease is of the side `out`, and is replaced only
/// there.
void pin_tangent(JsonValue& curve, std::size_t key, Side side) {
    const JsonValue slope = slope_value(slope_at(curve, key, side));
    JsonValue& pinned = curve.find("curve")->children[key];
    if (tangent_of(pinned, side) != nullptr) return;
    if (!has_tangents(pinned)) {
        if (side == Side::in && pinned.children.size() > 2) return;
        pinned.children.resize(2);
        pinned.children.push_back(JsonValue::object());
    }
    pinned.children[2].put(name_of(side), slope);
}

} // namespace

std::string_view name_of(Side side) {
    return side == Side::in ? "in" : "out";
}

std::vector<double> curve_at(const JsonValue& curve, double time) {
    return span_before(curve, key_after(curve.find("curve")->children, time)).at(time);
}

std::vector<double> slope_at(const JsonValue& curve, std::size_t key, Side side) {
    const double time = curve.find("curve")->children[key].children[0].as_number();
    return span_before(curve, side == Side::in ? key : key + 1).slope(time);
}

bool has_tangents(const JsonValue& key) {
    return key.children.size() > 2 && key.children[2].type == JsonValue::Type::object;
}

void give_tangents(JsonValue& curve, std::size_t key) {
    JsonValue tangents = JsonValue::object();
    for (const Side side : {Side::in, Side::out})
        tangents.put(name_of(side), slope_value(slope_at(curve, key, side)));
    std::vector<JsonValue>& items = curve.find("curve")->children[key].children;
    items.resize(2);
    items.push_back(std::move(tangents));
}

void give_ease(JsonValue& key, std::string_view name) {
    key.children.resize(2);
    if (!name.empty()) key.children.push_back(JsonValue::string(name));
}

std::size_t add_key(JsonValue& curve, double time, const FieldInfo& field) {
    auto& keys = curve.find("curve")->children;
    const std::size_t index = key_after(keys, time);
    const Span span = span_before(curve, index);
    JsonValue key = keys[index == 0 ? 0 : index - 1];
    key.children[0] = JsonValue::number(time);
    if (index == 0 || has_tangents(key)) key.children.resize(2);

    std::vector<double> numbers = tidied(span.at(time), 0.01);
    for (double& number : numbers) number = std::clamp<double>(number, field.min, field.max);
    if (!numbers.empty()) {
        const bool color = is_color(key.children[1], field);
        key.children[1] =
            color ? from_color(*color_of(from_numbers(numbers))) : from_numbers(numbers);
    }
    if (span.is_bent_by_tangents() && !numbers.empty()) {
        const JsonValue slope = slope_value(span.slope(time));
        key.children.resize(2);
        key.children.push_back(JsonValue::object().put("in", slope).put("out", slope));
        pin_tangent(curve, index, Side::in);
        pin_tangent(curve, index - 1, Side::out);
    }
    keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(index), std::move(key));
    return index;
}

} // namespace motes::editor
