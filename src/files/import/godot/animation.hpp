#pragma once

#include "files/import/godot/scene.hpp"

#include <functional>

namespace motes::detail::godot {

/// Gives the nodes the tracks of one animation from each player: the one that plays by itself, or
/// if that starts no particles, the first that does. A call of `restart` is a key of "restart".
void apply_animations(const Scene& scene, Reader& reader);

/// Something that follows some tracks.
struct Animated {
    std::vector<const AnimatedProperty*> tracks{};
    /// Up to four numbers, at a time in seconds. It is asked in order of time.
    std::function<std::vector<double>(double seconds)> at{};
};

/// A constant, or a curve over `time`, in an emitter that has this time scale. Four numbers are
/// a colour.
[[nodiscard]] Value value_over_time(const Animated& motion, double time_scale, Reader& reader);

/// Keys at one time keep their order.
template <class Key>
void sort_by_time(std::vector<Key>& keys) {
    std::multimap<double, Key> sorted;
    for (Key& key : keys) sorted.emplace(double{key.time}, std::move(key));
    keys.clear();
    for (auto& entry : sorted) keys.push_back(std::move(entry.second));
}

} // namespace motes::detail::godot
