#include "command_line.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <getopt.h>

#include <array>
#include <charconv>

namespace demos {
namespace {

/// The letters only tell the flags apart.
constexpr auto flags = std::to_array<option>({{"help", no_argument, nullptr, 'h'},
                                              {"list", no_argument, nullptr, 'l'},
                                              {"autoplay", no_argument, nullptr, 'a'},
                                              {"seed", required_argument, nullptr, 's'},
                                              {"count", required_argument, nullptr, 'c'},
                                              {"seconds", required_argument, nullptr, 't'},
                                              {"fps", required_argument, nullptr, 'f'},
                                              {"size", required_argument, nullptr, 'z'},
                                              {"screenshot", required_argument, nullptr, 'o'},
                                              {"assets", required_argument, nullptr, 'd'},
                                              {}});

template <class Number, class Into>
Status read_number(std::string_view flag, std::string_view text, Number min, Number max,
                   Into& into) {
    Number number{};
    const auto [end, error] = [&] {
        const char* first = text.data();
        if constexpr (std::is_floating_point_v<Number>) {
            return fast_float::from_chars(first, first + text.size(), number);
        } else {
            return std::from_chars(first, first + text.size(), number);
        }
    }();
    if (error != std::errc{} || end != text.data() + text.size() ||
        !(number >= min && number <= max))
        return Error{
            fmt::format("{} takes a number from {} to {}, not '{}'", flag, min, max, text)};
    into = number;
    return {};
}

Status read_size(std::string_view text, Viewport& size) {
    constexpr int most = 8192;
    const std::size_t cross = text.find('x');
    if (cross != std::string_view::npos &&
        read_number("", text.substr(0, cross), 1, most, size.width) &&
        read_number("", text.substr(cross + 1), 1, most, size.height))
        return {};
    return Error{fmt::format("--size takes WIDTHxHEIGHT, each from 1 to {}, not '{}'", most, text)};
}

Status read_path(std::string_view flag, std::string_view text, std::string& path) {
    path = text;
    return text.empty() ? Error{fmt::format("{} takes a path", flag)} : Status();
}

Status read_flag(int letter, std::string_view value, Command& command) {
    switch (letter) {
    case 'h': command.help = true; return {};
    case 'a': command.autoplay = true; return {};
    case 's': return read_number<std::uint64_t>("--seed", value, 0, UINT64_MAX, command.seed);
    case 'c': return read_number<std::size_t>("--count", value, 1, 1'000'000, command.count);
    case 't': return read_number<double>("--seconds", value, 0, 1e6, command.seconds);
    case 'f': return read_number<double>("--fps", value, 1, 1000, command.frame_rate);
    case 'z': return read_size(value, command.size);
    case 'o': return read_path("--screenshot", value, command.screenshot);
    case 'd': return read_path("--assets", value, command.assets);
    default: return {};
    }
}

/// A letter may be one of several in its argument, which has then not been passed yet.
std::string last_option(char** argv) {
    const std::string_view passed = argv[optind - 1];
    return passed.starts_with("--") ? std::string(passed)
                                    : std::string{'-', static_cast<char>(optopt)};
}

Status choose_demo(std::string_view name, Command& command) {
    command.demo = find_demo(name);
    if (command.demo == nullptr) return Error{fmt::format("there is no demo '{}'", name)};
    const std::size_t most = command.demo->max_count;
    if (command.count.value_or(0) <= most) return {};
    return Error{most == 0 ? fmt::format("{} takes no --count", name)
                           : fmt::format("{} takes a --count of at most {}", name, most)};
}

} // namespace

std::string_view usage() {
    return R"(Usage: motes-demo NAME [OPTIONS]

  --seed N           Repeat a game (default: another each time)
  --autoplay         Let a bot play
  --seconds T        Stop after this much game time
  --screenshot FILE  Save the last frame as PNG. With no display the game runs offscreen,
                     as fast as it can, and for 5 seconds unless --seconds is given
  --count N          The discs of swarm, or the monsters of ranger
  --size WxH         Of the window (default 1280x720)
  --fps F            The most frames a second (default: the display's)
  --assets DIR       The folder of the game's files, in place of its own

On exit it prints one line of JSON.
)";
}

Result<Command> read_command_line(int argc, char** argv) {
    Command command;
    opterr = 0;
    for (int letter = 0; (letter = getopt_long(argc, argv, ":h", flags.data(), nullptr)) != -1;) {
        if (letter == '?') return Error{fmt::format("there is no option '{}'", last_option(argv))};
        if (letter == ':') return Error{fmt::format("{} needs a value", argv[optind - 1])};
        if (const Status read = read_flag(letter, optarg != nullptr ? optarg : "", command); !read)
            return read.error();
    }
    if (optind + 1 < argc)
        return Error{fmt::format("name one demo, and not also '{}'", argv[optind + 1])};
    if (optind < argc && std::string_view(argv[optind]) != "list") {
        if (const Status chosen = choose_demo(argv[optind], command); !chosen)
            return chosen.error();
    }
    return command;
}

} // namespace demos
