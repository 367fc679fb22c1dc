#include "files/import/godot/animation.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/convert/gradient.hpp"
#include "files/import/convert/simplify.hpp"
#include "files/import/convert/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace motes::detail::godot {
namespace {

using AnimationKeys = std::vector<AnimatedProperty::Key>;

double eased(double t, double curve) {
    if (curve > 0) return curve < 1 ? 1 - std::pow(1 - t, 1 / curve) : std::pow(t, curve);
    if (curve == 0) return 0;
    return t < 0.5 ? std::pow(t * 2, -curve) / 2 : 1 - std::pow(2 - t * 2, -curve) / 2;
}

struct BoundTrack {
    Node* node = nullptr;
    std::string property{};
    AnimatedProperty track{};
    bool is_near = false; ///< Its keys are joined in another way than Godot's.
};

/// Reads the tracks of one animation of a player.
class TrackReader {
public:
    TrackReader(const Object& animation, Node& root, double speed)
        : animation_(animation), root_(root), speed_(speed) {}

    std::vector<BoundTrack> read() {
        for (int i = 0; animation_.has(key(i, "type")) && animation_.reader().spend(16); ++i) {
            const Property* keys = animation_.find(key(i, "keys"));
            if (keys != nullptr && animation_.flag(key(i, "enabled"), true)) read_track(i, *keys);
        }
        return std::move(tracks_);
    }

private:
    static std::string key(int track, std::string_view name) {
        return fmt::format("tracks/{}/{}", track, name);
    }

    std::span<const float> numbers(const Property& keys, std::string_view name) const {
        const Variant* found = keys.value->find(name);
        return found == nullptr ? std::span<const float>()
                                : animation_.numbers_of({found, keys.document});
    }

    /// Empty for a value that is not made of numbers.
    static std::vector<double> parts_of(const Variant& value) {
        std::vector<double> parts(value.numbers.begin(), value.numbers.size() > 12
                                                             ? value.numbers.begin()
                                                             : value.numbers.end());
        if (value.kind == Variant::Kind::number) parts = {value.number};
        const auto is_within = [](double part) { return std::abs(part) <= largest_number; };
        const bool is_reference = value.text.ends_with("Resource");
        return std::ranges::all_of(parts, is_within) && !is_reference ? parts
                                                                      : std::vector<double>();
    }

    /// Of a track of values, or of the calls of one method.
    AnimationKeys listed_keys(const Property& keys, std::string_view method = {}) const {
        const std::span<const float> times = numbers(keys, "times");
        const std::span<const float> transitions = numbers(keys, "transitions");
        const Variant* values = keys.value->find("values");
        AnimationKeys made;
        for (std::size_t i = 0;
             values != nullptr && i < std::min(times.size(), values->items.size()); ++i) {
            const Variant* value = &values->items[i];
            if (!method.empty()) {
                const Variant* called = value->find("method");
                if (called == nullptr || called->text != method) continue;
                const Variant* given = value->find("args");
                if (given != nullptr && !given->items.empty()) value = given->items.data();
            }
            made.push_back(
                {times[i], i < transitions.size() ? transitions[i] : 1, parts_of(*value)});
        }
        return made;
    }

    /// Of a 3D track: a time, a transition and the parts, for each key.
    AnimationKeys packed_keys(const Property& keys, std::size_t parts) const {
        AnimationKeys made;
        for (auto rest = animation_.numbers_of(keys); rest.size() >= parts + 2;
             rest = rest.subspan(parts + 2)) {
            const std::span<const float> value = rest.subspan(2, parts);
            made.push_back({rest[0], rest[1], {value.begin(), value.end()}});
        }
        return made;
    }

    AnimationKeys bezier_keys(const Property& keys) const {
        constexpr std::size_t stride = 5;
        const std::span<const float> times = numbers(keys, "times");
        const std::span<const float> points = numbers(keys, "points");
        AnimationKeys made;
        for (std::size_t i = 0; i < std::min(times.size(), points.size() / stride); ++i)
            made.push_back({times[i], -2, {points[i * stride]}});
        return made;
    }

    void read_track(int index, const Property& keys) {
        const std::string path = animation_.text(key(index, "path"));
        const std::size_t colon = std::min(path.find(':'), path.size());
        Node* node = root_.find(std::string_view(path).substr(0, colon));
        if (node == nullptr) return;
        const std::string type = animation_.text(key(index, "type"));
        const int joining = animation_.choice(key(index, "interp"), 1);
        const Variant* update = keys.value->find("update");
        const bool is_discrete = update != nullptr && (update->number == 1 ||
                                                       (update->number == 2 && !animation_.is_4()));
        const auto add = [&](std::string property, AnimationKeys made) {
            bind({node,
                  std::move(property),
                  {.keys = std::move(made),
                   .is_stepped = joining == 0 || is_discrete,
                   .place = animation_.place(key(index, "path"))},
                  type == "bezier" || joining == 2 || joining == 4});
        };
        const std::string property = path.substr(std::min(colon + 1, path.size()));
        if (type == "value") add(property, listed_keys(keys));
        if (type == "bezier") add(property, bezier_keys(keys));
        if (type == "method") add("restart", listed_keys(keys, "restart"));
        if (type == "method") add("emitting", listed_keys(keys, "set_emitting"));
        if (!property.empty()) return;
        if (type == "position_3d") add("position", packed_keys(keys, 3));
        if (type == "rotation_3d") add("quaternion", packed_keys(keys, 4));
        if (type == "scale_3d") add("scale", packed_keys(keys, 3));
        if (type == "transform") add("placing", packed_keys(keys, 10));
    }

    void bind(BoundTrack bound) {
        AnimatedProperty& track = bound.track;
        track.length = std::max(animation_.number("length", 1), 0.001) / speed_;
        track.loops = animation_.flag("loop") || animation_.choice("loop_mode") > 0;
        for (AnimatedProperty::Key& each : track.keys)
            each.time = std::max(each.time / speed_, 0.0);
        sort_by_time(track.keys);
        std::erase_if(track.keys,
                      [&](const auto& each) { return each.time > track.length + 1e-4; });
        if (track.keys.empty() || !animation_.reader().spend(8 * track.keys.size())) return;
        const std::size_t parts = track.keys[0].parts.size();
        for (AnimatedProperty::Key& each : track.keys) each.parts.resize(parts);
        if (animation_.choice("loop_mode") == 2) {
            // There and back.
            for (std::size_t i = track.keys.size(); i-- > 0;) {
                AnimatedProperty::Key back = track.keys[i];
                back.time = 2 * track.length - back.time;
                track.keys.push_back(std::move(back));
            }
            track.length *= 2;
        }
        tracks_.push_back(std::move(bound));
    }

    const Object& animation_;
    Node& root_;
    double speed_;
    std::vector<BoundTrack> tracks_;
};

using Animations = std::vector<std::pair<std::string, Object>>;

void add_library(const Object& player, const std::string& prefix, const Property& reference,
                 Animations& all) {
    const std::optional<Object> library = player.resource_of(reference);
    const Property* data = library ? library->find("_data") : nullptr;
    if (data == nullptr || data->value->kind != Variant::Kind::map) return;
    const std::vector<Variant>& items = data->value->items;
    for (std::size_t i = 0; i < items.size(); i += 2) {
        if (auto animation = player.resource_of({&items[i + 1], data->document}))
            all.emplace_back((prefix.empty() ? "" : prefix + '/') + items[i].text, *animation);
    }
}

Animations animations_of(const Object& player) {
    Animations all;
    for (const auto& [key, property] : player.properties()) {
        const std::string name(key.substr(key.find('/') + 1));
        if (key.starts_with("libraries/")) add_library(player, name, property, all);
        if (auto animation =
                key.starts_with("anims/") ? player.resource_of(property) : std::nullopt)
            all.emplace_back(name, *animation);
        if (key != "libraries" || property.value->kind != Variant::Kind::map) continue;
        const std::vector<Variant>& items = property.value->items;
        for (std::size_t i = 0; i < items.size(); i += 2)
            add_library(player, items[i].text, {&items[i + 1], property.document}, all);
    }
    return all;
}

bool starts_particles(const BoundTrack& bound) {
    const auto is_on = [](const AnimatedProperty::Key& key) {
        return !key.parts.empty() && key.parts[0] != 0;
    };
    return is_particle_node(bound.node->object.type) &&
           (bound.property == "restart" ||
            (bound.property == "emitting" && std::ranges::any_of(bound.track.keys, is_on)));
}

void apply_player(Node& player, Reader& reader) {
    const Object& object = player.object;
    Node* root = player.find(object.has("root_node") ? object.text("root_node") : "..");
    const double speed = object.number(object.either("playback_speed", "speed_scale"), 1);
    if (root == nullptr) return;
    std::vector<BoundTrack> chosen;
    std::string chosen_name;
    int best = 0;
    for (const auto& [name, animation] : animations_of(object)) {
        if (name == "RESET") continue;
        auto tracks = TrackReader(animation, *root, std::max(std::abs(speed), 1e-3)).read();
        const int rank = (std::ranges::any_of(tracks, starts_particles) ? 2 : 0) +
                         (name == object.text("autoplay") ? 1 : 0);
        const auto is_of_particles = [](const BoundTrack& each) {
            return is_particle_node(each.node->object.type);
        };
        if (std::ranges::any_of(rank > best ? chosen : tracks, is_of_particles)) {
            reader.file().report(object.place(), object.name, Topic::other,
                                 fmt::format("the animation {} is not played",
                                             quote(rank > best ? chosen_name : name)));
        }
        if (rank > best)
            std::tie(chosen, chosen_name, best) = std::tuple(std::move(tracks), name, rank);
    }
    for (BoundTrack& bound : chosen) {
        if (bound.is_near && is_particle_node(bound.node->object.type)) {
            reader.file().report(bound.track.place, bound.node->object.name, Topic::other,
                                 "the curve between the keys of this track is approximated");
        }
        bound.node->animated[bound.property] = std::move(bound.track);
    }
}

/// Its keys, the moments just before its steps, and enough between them to follow a curve.
std::set<double> moments_of(const Animated& motion, double length) {
    constexpr int even_samples = 96;
    constexpr std::size_t most = 400;
    std::set<double> moments;
    for (int i = 0; i <= even_samples; ++i) moments.insert(length * i / even_samples);
    for (const AnimatedProperty* track : motion.tracks) {
        for (const AnimatedProperty::Key& key : track->keys) {
            if (key.time > length || moments.size() > most) break;
            moments.insert(key.time);
            if (track->is_stepped) moments.insert(std::max(key.time - 1e-4, 0.0));
        }
    }
    return moments;
}

Value value_of(const std::vector<double>& parts) {
    const auto part = [&](std::size_t i) { return tidy(std::clamp(parts[i], -1e12, 1e12)); };
    if (parts.size() == 4) return color_value({part(0), part(1), part(2), part(3)});
    return parts.size() == 3 ? Value{part(0), part(1), part(2)} : Value(part(0));
}

} // namespace

std::vector<double> AnimatedProperty::at(double seconds) const {
    const double time = loops && seconds > length ? std::fmod(seconds, length) : seconds;
    const auto after = std::ranges::upper_bound(keys, time, {}, &Key::time);
    const bool is_before = after == keys.begin();
    const bool is_past = after == keys.end();
    if (!loops && (is_before || is_past)) return (is_before ? keys.front() : keys.back()).parts;
    const Key& last = is_before ? keys.back() : *std::prev(after);
    const Key& next = is_past ? keys.front() : *after;
    const double from = last.time - (is_before ? length : 0);
    const double span = next.time + (is_past ? length : 0) - from;
    if (is_stepped || span <= 0) return last.parts;
    const double share = eased(std::clamp((time - from) / span, 0.0, 1.0), last.transition);
    std::vector<double> parts = last.parts;
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] += (next.parts[i] - parts[i]) * share;
    return parts;
}

void apply_animations(const Scene& scene, Reader& reader) {
    for (Node* node : scene.nodes()) {
        if (node->object.type == "AnimationPlayer") apply_player(*node, reader);
    }
}

Value value_over_time(const Animated& motion, double time_scale, Reader& reader) {
    if (motion.tracks.empty() || !reader.spend(2048)) return value_of(motion.at(0));
    const AnimatedProperty& longest = **std::ranges::max_element(
        motion.tracks, {}, [](const AnimatedProperty* track) { return track->length; });
    std::vector<CurveSample> samples;
    for (const double moment : moments_of(motion, longest.length))
        samples.push_back({moment, motion.at(std::min(moment, longest.length * (1 - 1e-9)))});
    samples = simplified(samples, 0.01 * greatest_change(samples));
    if (samples.size() == 1) return value_of(samples[0].parts);
    std::vector<std::pair<float, Value>> keys;
    keys.reserve(samples.size());
    for (const auto& [moment, parts] : samples)
        keys.emplace_back(tidy(moment * time_scale), value_of(parts));
    drop_held_ends(keys);
    return Value::curve(
        std::move(keys), Ease::linear,
        longest.loops ? fmt::format("mod(time, {})", tidy(longest.length * time_scale)) : "time");
}

} // namespace motes::detail::godot
