#include "files/import/convert/emitter_builder.hpp"

#include "files/import/convert/varied.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace motes::detail {
namespace {

/// The one draw of which every key is a multiple, if there is such a draw.
const Sum::Term* common_factor(const Track& track) {
    const Sum::Term* factor = nullptr;
    for (const Track::Key& key : track.keys) {
        if (key.value.is_zero()) continue;
        if (key.value.constant != 0 || key.value.terms.size() != 1) return nullptr;
        if (factor != nullptr && factor->name != key.value.terms[0].name) return nullptr;
        factor = key.value.terms.data();
    }
    return factor;
}

} // namespace

bool EmitterBuilder::is_kept(const std::string& name) const {
    return std::ranges::count(emitter.start.attributes, name, &NamedValue::name) != 0;
}

bool EmitterBuilder::is_plain_range(const Sum& sum) const {
    return sum.terms.empty() || (sum.terms.size() == 1 && !is_kept(sum.terms[0].name));
}

void EmitterBuilder::define(std::string name, Value value) {
    emitter.start.attributes.push_back({std::move(name), std::move(value)});
}

void EmitterBuilder::keep(const Sum& sum) {
    for (const Sum::Term& term : sum.terms) {
        if (is_kept(term.name)) continue;
        define(term.name, Value::range(tidy(term.range.min), tidy(term.range.max)));
    }
}

void EmitterBuilder::keep(const Track& track) {
    for (const Track::Key& key : track.keys) keep(key.value);
}

std::string EmitterBuilder::expression(const Sum& sum) const {
    std::string text;
    const auto append = [&](double weight, const std::string& factor) {
        if (!text.empty()) text += weight < 0 ? " - " : " + ";
        if (text.empty() && weight < 0) text += '-';
        const float size = tidy(std::abs(weight));
        if (factor.empty() || size != 1) text += fmt::format("{}", size);
        if (!factor.empty() && size != 1) text += " * ";
        text += factor;
    };
    for (const auto& [name, range, weight] : sum.terms) {
        append(weight, is_kept(name) ? name : term(range));
    }
    if (text.empty() || tidy(sum.constant) != 0) append(sum.constant, {});
    return text;
}

Value EmitterBuilder::value(const Sum& sum, Clamp bounds) const {
    if (is_plain_range(sum)) {
        return to_value({sum.mean(), sum.high() - sum.mean()}, bounds.min, bounds.max);
    }
    std::string text = expression(sum);
    if (tidy(sum.low()) < bounds.min) text = fmt::format("max({}, {})", text, bounds.min);
    if (tidy(sum.high()) > bounds.max) text = fmt::format("min({}, {})", text, bounds.max);
    return text;
}

Value EmitterBuilder::curve(const Track& track, Clamp bounds, const std::string& over) {
    if (track.is_steady()) return value(track.first(), bounds);
    const Track simple = track.simplified();
    std::map<std::string, int> uses;
    for (const Track::Key& key : simple.keys) {
        for (const Sum::Term& term : key.value.terms) {
            if (++uses[term.name] == 2) keep(Sum{0, {term}});
        }
    }
    std::vector<std::pair<float, Value>> keys;
    keys.reserve(simple.keys.size());
    for (const Track::Key& key : simple.keys) {
        keys.emplace_back(tidy(key.time), value(key.value, bounds));
    }
    return Value::curve(std::move(keys), track.ease, over);
}

void EmitterBuilder::set_size(const Track& size) {
    const Clamp positive{.min = 0};
    const Sum::Term* factor = common_factor(size);
    if (size.is_steady()) {
        emitter.start.size = value(size.first(), positive);
    } else if (factor == nullptr || factor->range.min < 0) {
        emitter.over_life.size = over_life(size, positive);
    } else {
        emitter.start.size = value(Sum::drawn(factor->name, factor->range));
        Track shares = size;
        for (Track::Key& key : shares.keys) {
            key.value = {key.value.is_zero() ? 0 : key.value.terms[0].weight};
        }
        emitter.over_life.size = over_life(shares, positive);
    }
}

void EmitterBuilder::set_color(std::vector<std::pair<float, Value>> keys, Ease ease) {
    if (std::ranges::all_of(keys, [&](const auto& key) { return key.second == keys[0].second; })) {
        emitter.start.color = keys[0].second;
    } else {
        emitter.over_life.color = Value::curve(std::move(keys), ease, life_share);
    }
}

void EmitterBuilder::set_rotation(const Track& rotation) {
    const Track turn = rotation + Track::steady(rotation.first() * -1);
    // A draw that the first angle shares with the turn from there.
    for (const Track::Key& key : turn.keys) {
        for (const Sum::Term& term : key.value.terms) {
            if (std::ranges::count(rotation.first().terms, term.name, &Sum::Term::name) != 0) {
                keep(Sum{0, {term}});
            }
        }
    }
    emitter.start.rotation = value(rotation.first());
    emitter.over_life.rotation = over_life(turn);
}

void EmitterBuilder::launch(const Sum& speed, const Sum& angle) {
    if (speed.is_zero()) return;
    emitter.start.speed = value(speed);
    const double spread = angle.high() - angle.mean();
    if (is_plain_range(angle) && spread <= 180) {
        emitter.start.spread = tidy(spread);
        if (spread < 180) emitter.start.direction = direction_of(angle.mean());
        return;
    }
    keep(angle);
    emitter.start.direction = {fmt::format("cos(radians({}))", expression(angle)),
                               fmt::format("sin(radians({}))", expression(angle))};
}

void EmitterBuilder::steer(const Track& speed, const Track& angle, const Value& drift) {
    Module module{"steer"};
    if (!speed.is_zero()) {
        module.settings.push_back({"speed", over_life(speed)});
        if (!angle.is_zero()) module.settings.push_back({"angle", over_life(angle)});
    }
    if (drift.is_set()) module.settings.push_back({"drift", drift});
    emitter.update.push_back(std::move(module));
}

Value flat_vector(const Value& x, const Value& y) {
    return x == Value(0) && y == Value(0) ? Start{}.position : Value{x, y};
}

} // namespace motes::detail
