#pragma once

#include "common/catalog.hpp"

#include <optional>
#include <string>

namespace demos {

struct Command {
    const Demo* demo = nullptr; ///< Null for the list of them.
    bool help = false;
    bool autoplay = false;
    std::optional<std::uint64_t> seed{};
    std::optional<std::size_t> count{};
    std::optional<double> seconds{};
    double frame_rate = 0;
    Viewport size{1280, 720};
    std::string screenshot{};
    std::string assets{};
};

inline constexpr double default_offscreen_seconds = 5;

[[nodiscard]] std::string_view usage();

/// An error says what is wrong with the call.
Result<Command> read_command_line(int argc, char** argv);

} // namespace demos
