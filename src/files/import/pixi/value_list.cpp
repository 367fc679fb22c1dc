#include "files/import/pixi/value_list.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/convert/simplify.hpp"
#include "files/import/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace motes::detail::pixi {
namespace {

using Key = ValueList::Key;
using ReadValue = Channels (*)(const Json&);

Channels between(const Key& from, const Key& to, double time) {
    if (to.time == from.time) return to.value;
    Channels mixed{};
    for (std::size_t i = 0; i < mixed.size(); ++i) {
        mixed[i] =
            std::lerp(from.value[i], to.value[i], (time - from.time) / (to.time - from.time));
    }
    return mixed;
}

double eased(const Easing& ease, double time) {
    if (ease.empty()) return time;
    const auto count = static_cast<double>(ease.size());
    const double slice = std::clamp(std::floor(time * count), 0.0, count - 1);
    const double t = time * count - slice;
    const auto [start, control, end] = ease[static_cast<std::size_t>(slice)];
    return start + t * (2 * (1 - t) * (control - start) + t * (end - start));
}

/// The list of the values that `value_at` gives from 0 to 1.
template <class ValueAt>
ValueList sample(bool stepped, ValueAt value_at) {
    constexpr std::size_t slices = 500;
    std::vector<CurveSample> samples;
    for (std::size_t i = 0; i <= slices; ++i) {
        const double time = static_cast<double>(i) / slices;
        const Channels value = value_at(time);
        samples.push_back({time, {value.begin(), value.end()}});
    }
    if (stepped) {
        samples.erase(std::ranges::unique(samples, {}, &CurveSample::parts).begin(), samples.end());
    } else {
        samples = simplified(samples, greatest_change(samples) * 0.005 + 1e-9);
    }
    ValueList list{{}, stepped};
    for (const auto& [time, parts] : samples)
        list.keys.push_back({time, {parts[0], parts[1], parts[2]}});
    return list;
}

std::vector<Key> read_keys(const Json& json, ReadValue read) {
    if (!json["list"]) {
        const Channels start = read(json.required("start"));
        return {{0, start}, {1, json["end"] ? read(json["end"]) : start}};
    }
    std::vector<Key> keys;
    for (const Json& item : json["list"].items()) {
        Key key{item["time"].number(), read(item.required("value"))};
        if (!keys.empty() && key.time < keys.back().time) {
            item.warn("this key is before the last one in time; it is moved up to it");
            key.time = keys.back().time;
        }
        keys.push_back(key);
    }
    if (!keys.empty()) return keys;
    json["list"].fail("'list' needs at least one key");
    return {Key{}};
}

ValueList read_list(const Json& json, const Easing& ease, ReadValue read) {
    if (json && !json.is(Node::Type::object)) return ValueList::constant(read(json));
    ValueList list{read_keys(json, read), json["isStepped"].flag()};
    const bool one_line = list.keys.size() > 1 && list.keys[1].time >= 1;
    if (one_line) {
        if (list.stepped) {
            json["isStepped"].warn(
                "'isStepped' is ignored, as in PixiJS, because the second key is at the end");
        }
        list = {{{0, list.keys[0].value}, {1, list.keys[1].value}}};
    }
    const Easing own_ease = read_ease(json["ease"]);
    if (ease.empty() && own_ease.empty()) {
        if (list.keys[0].time > 0) list.keys[0] = {0, list.at(0)};
        return list;
    }
    return sample(list.stepped, [&](double time) {
        const double share = eased(own_ease, eased(ease, time));
        return one_line ? between(list.keys[0], list.keys[1], share) : list.at(share);
    });
}

} // namespace

Channels ValueList::at(double time) const {
    const auto next = std::ranges::lower_bound(keys.begin() + 1, keys.end(), time, {}, &Key::time);
    const Key& last = *std::prev(next);
    return stepped || next == keys.end() ? last.value : between(last, *next, time);
}

Track ValueList::times(const Sum& factor) const {
    Track track{{}, stepped ? Ease::step : Ease::linear};
    track.keys.reserve(keys.size());
    for (const Key& key : keys) track.keys.push_back({key.time, factor * key.value[0]});
    return track;
}

Easing read_ease(const Json& json) {
    Easing ease;
    for (const Json& segment : json.items()) {
        ease.push_back({segment.required("s").number(), segment.required("cp").number(),
                        segment.required("e").number()});
    }
    if (!ease.empty())
        json.warn("'ease' is approximated: each curve gets keys that follow it within 0.5%");
    return ease;
}

Channels read_color(const Json& json) {
    const std::string text = lower_case(trimmed(json.text()));
    const std::string_view hex = std::string_view(text).substr(text.starts_with('#')    ? 1
                                                               : text.starts_with("0x") ? 2
                                                                                        : 0);
    std::uint32_t bits = 0;
    const char* stop = std::from_chars(hex.data(), hex.data() + hex.size(), bits, 16).ptr;
    if (stop != hex.data() + hex.size() || (hex.size() != 6 && hex.size() != 8)) {
        json.fail(quote(json.text()) +
                  " is not a colour; write six hexadecimal digits, such as \"ff8800\"");
    }
    if (hex.size() == 8 && !hex.starts_with("ff")) {
        json.warn("the colour's first two digits, its alpha, are ignored, as in PixiJS");
    }
    return {(bits >> 16U & 255U) / 255.0, (bits >> 8U & 255U) / 255.0, (bits & 255U) / 255.0};
}

ValueList read_numbers(const Json& json, const Easing& ease) {
    return read_list(json, ease, [](const Json& value) { return Channels{value.number()}; });
}

ValueList read_colors(const Json& json, const Easing& ease) {
    return read_list(json, ease, read_color);
}

} // namespace motes::detail::pixi
