#include "files/import/convert/track.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace motes::detail {

Sum Sum::drawn(std::string name, MinMax range) {
    if (!range.varies()) return {range.min};
    return {0,
            {{std::move(name), {std::min(range.min, range.max), std::max(range.min, range.max)}}}};
}

double Sum::low() const {
    double least = constant;
    for (const Term& term : terms) {
        least += std::min(term.weight * term.range.min, term.weight * term.range.max);
    }
    return least;
}

double Sum::high() const {
    return -(*this * -1).low();
}

Sum Sum::operator+(const Sum& other) const {
    Sum sum{constant + other.constant, terms};
    for (const Term& term : other.terms) {
        const auto same = std::ranges::find(sum.terms, term.name, &Term::name);
        if (same == sum.terms.end()) {
            sum.terms.push_back(term);
        } else {
            same->weight += term.weight;
        }
    }
    std::erase_if(sum.terms, [](const Term& term) { return std::abs(term.weight) < 1e-9; });
    return sum;
}

Sum Sum::operator*(double factor) const {
    if (factor == 0) return {};
    Sum product{constant * factor, terms};
    for (Term& term : product.terms) term.weight *= factor;
    return product;
}

Sum Track::at(double time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin()) return first();
    const Key& last = *std::prev(next);
    if (next == keys.end() || ease == Ease::step) return last.value;
    return last.value +
           (next->value - last.value) * ((time - last.time) / (next->time - last.time));
}

bool Track::is_steady() const {
    return std::ranges::all_of(keys, [&](const Key& key) { return key.value == first(); });
}

bool Track::is_random() const {
    return std::ranges::any_of(keys, [](const Key& key) { return !key.value.terms.empty(); });
}

double Track::low() const {
    double least = first().low();
    for (const Key& key : keys) least = std::min(least, key.value.low());
    return least;
}

double Track::high() const {
    return -(*this * -1).low();
}

Track Track::simplified() const {
    Track simple{{keys.front()}, ease};
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const bool ends_a_hold =
            ease != Ease::step && i + 1 < keys.size() && keys[i + 1].value != keys[i].value;
        if (ends_a_hold || keys[i].value != keys[i - 1].value) simple.keys.push_back(keys[i]);
    }
    return simple;
}

Track Track::operator+(const Track& other) const {
    const auto plus = [](Track track, const Track& added) {
        for (Key& key : track.keys) key.value = key.value + added.at(key.time);
        return track;
    };
    if (other.is_steady()) return plus(*this, other);
    if (is_steady()) return plus(other, *this);
    Track sum{{}};
    std::ranges::merge(plus(*this, other).keys, plus(other, *this).keys,
                       std::back_inserter(sum.keys), {}, &Key::time, &Key::time);
    const auto repeats = std::ranges::unique(sum.keys, {}, &Key::time);
    sum.keys.erase(repeats.begin(), repeats.end());
    return sum;
}

Track Track::operator*(double factor) const {
    Track product = *this;
    for (Key& key : product.keys) key.value = key.value * factor;
    return product;
}

} // namespace motes::detail
