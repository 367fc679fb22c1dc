#pragma once

#include <motes/bake.hpp>
#include <motes/camera.hpp>
#include <motes/math.hpp>
#include <motes/shaders.hpp>
#include <motes/value.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What the command line asks for, as plain data. main.cpp fills it and has checked each value's
// range. Each `run_` function returns the program's exit status.
namespace motes::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1; ///< A bad file, or something that could not be done.
inline constexpr int exit_wrong_call = 2;

inline constexpr Color default_background{0.07F, 0.075F, 0.095F, 1};

/// Where to look first for the images of another tool's effect.
using ImageFolders = std::vector<std::filesystem::path>;

struct PlayCommand {
    std::vector<std::string> effects{}; ///< With none, the gallery of presets.
    ImageFolders images{};
    std::uint64_t seed = 1;
    std::vector<NamedValue> parameters{};
    Viewport size{1280, 720};
    std::optional<Color> background{};
    std::optional<double> fps{};           ///< With none, the display's rate.
    std::optional<std::uint64_t> frames{}; ///< Quits after these, each of exactly 1 / fps seconds.
    std::string screenshot{};
    gl::PostOptions passes{};
    bool bloom_given = false; ///< If not, the gallery has bloom.
    Backend backend = Backend::cpu;
};

struct EditCommand {
    std::string effect{}; ///< With none, the start page.
    ImageFolders images{};
    std::optional<Viewport> size{}; ///< With none, one that suits the display.
    std::optional<float> scale{};
    std::string control_map{};
    Backend backend = Backend::cpu;
};

/// What `render` and `bake` play.
struct TakeFlags {
    std::string effect{};
    ImageFolders images{};
    std::uint64_t seed = 1;
    std::vector<NamedValue> parameters{};
    std::optional<Vec3> velocity{};
    Backend backend = Backend::cpu;
};

struct RenderCommand {
    TakeFlags take{};
    bake::Shot shot{.size = {800, 600}, .background = default_background};
    std::string output{};
    std::optional<double> time{};
};

struct BakeCommand {
    TakeFlags take{};
    bake::Options options{};
    std::string output{};
    bool quiet = false;
};

struct SimulateCommand {
    std::string effect{};
    ImageFolders images{};
    std::vector<double> times{1}; ///< In any order.
    double fps = 60;
    std::uint64_t seed = 1;
    std::uint64_t instances = 1;
    std::vector<NamedValue> parameters{};
    Vec3 velocity{};
    std::uint64_t threads = 1;
    std::string simd = "best";
    Backend backend = Backend::cpu;
    std::string dump{}; ///< "particles", "events", or empty for the summary.
};

struct CheckCommand {
    std::vector<std::string> effects{};
    ImageFolders images{};
    Backend backend = Backend::cpu;
};

struct ShadersCommand {
    std::vector<std::string> effects{};
    ImageFolders images{};
    std::string output{};
    ShaderTarget language = ShaderTarget::glsl;
    ShaderFilter filter{};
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
int run_edit(const EditCommand& command);
int run_render(const RenderCommand& command);
int run_bake(const BakeCommand& command);
int run_simulate(const SimulateCommand& command);
int run_check(const CheckCommand& command);
int run_shaders(const ShadersCommand& command);
int run_list();
int run_new(const NewCommand& command);
int run_schema(const SchemaCommand& command);
int run_info();

} // namespace motes::cli
