#pragma once

#include "common/game.hpp"

#include <memory>
#include <span>

namespace demos {

struct Demo {
    std::string_view name;
    std::string_view summary;
    std::size_t max_count; ///< For `Setup::count`; 0 if it takes none.
    std::unique_ptr<Game> (*start)(const Setup& setup);
};

[[nodiscard]] std::span<const Demo> catalog();

/// Null if there is none of this name.
[[nodiscard]] const Demo* find_demo(std::string_view name);

} // namespace demos
