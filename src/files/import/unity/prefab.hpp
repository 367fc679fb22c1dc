#pragma once

#include "files/import/unity/assets.hpp"

namespace motes::detail::unity {

struct Object {
    std::int64_t type = 0;
    Node settings{};
    std::size_t order = 0; ///< Its place in the file.
    /// A transform inside a model or a missing prefab, whose place there is not known.
    bool is_guessed = false;
};

/// The objects of a prefab or a scene that bear on particles, with those of its nested prefabs as
/// their overrides leave them. All references with no GUID are to these ids.
struct Prefab {
    std::map<std::int64_t, Object> objects{};
    /// How many of each other class it has, by name.
    std::map<std::string, std::size_t> others{};
};

/// Reads the file that is being imported. Throws `Refusal`.
[[nodiscard]] Prefab read_prefab(Assets& assets);

} // namespace motes::detail::unity
