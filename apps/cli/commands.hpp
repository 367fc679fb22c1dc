#pragma once

#include <motes/camera.hpp>
#include <motes/math.hpp>
#include <motes/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the command line asks for, as plain data. main.cpp fills it and has checked each value's
// range. Each `run_` function returns the program's exit status.
namespace motes::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1; ///< A bad file, or something that could not be done.
inline constexpr int exit_wrong_call = 2;

struct PlayCommand {
    std::vector<std::string> effects{}; ///< With none, the gallery of presets.
    std::uint64_t seed = 1;
    std::vector<NamedValue> parameters{};
    Viewport size{1280, 720};
    std::optional<Color> background{};
    std::optional<double> fps{};           ///< With none, the display's rate.
    std::optional<std::uint64_t> frames{}; ///< Quits after these, each of exactly 1 / fps seconds.
    std::string screenshot{};
};

struct RenderCommand {
    std::string effect{};
    std::string output{};
    std::optional<double> time{};
    std::uint64_t seed = 1;
    std::vector<NamedValue> parameters{};
    Viewport size{800, 600};
    std::optional<Color> background{};
    std::optional<Vec3> velocity{};
    std::optional<double> yaw{}; ///< This and the rest replace parts of the automatic view.
    std::optional<double> pitch{};
    std::optional<Vec3> center{};
    std::optional<double> height{};
};

struct SimulateCommand {
    std::string effect{};
    std::vector<double> times{1}; ///< In any order.
    double fps = 60;
    std::uint64_t seed = 1;
    std::uint64_t instances = 1;
    std::vector<NamedValue> parameters{};
    Vec3 velocity{};
    std::uint64_t threads = 1;
    std::string simd = "best";
    std::string backend = "cpu";
    std::string dump{}; ///< "particles", "events", or empty for the summary.
};

struct CheckCommand {
    std::vector<std::string> effects{};
};

struct NewCommand {
    std::string preset{};
    std::string output{};
    bool force = false;
};

struct SchemaCommand {
    bool markdown = false;
};

int run_play(const PlayCommand& command);
int run_render(const RenderCommand& command);
int run_simulate(const SimulateCommand& command);
int run_check(const CheckCommand& command);
int run_list();
int run_new(const NewCommand& command);
int run_schema(const SchemaCommand& command);
int run_info();

} // namespace motes::cli
