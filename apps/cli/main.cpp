// The command line.
#include "command_line.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "import/flags.hpp"
#include "play/bindings.hpp"

#include <motes/limits.hpp>
#include <motes/version.hpp>
#include <motes/world.hpp>

#include <new>

namespace motes::cli {
namespace {

void add_pass_flags(CLI::App& sub, gl::PostOptions& passes) {
    add_flag(sub, "--bloom", "STRENGTH", passes.bloom, number_as<float>(0, 100),
             "Gives bright light a halo; 1 suits most effects, and 0 is none");
    sub.add_flag("--tone-map", passes.tone_map, "Rolls colours brighter than 1 toward white");
    add_flag(sub, "--afterimage", "SECONDS", passes.afterimage_seconds, number_as<float>(0, 10),
             "Light lingers where it was, and falls to a tenth in this time");
}

void add_backend_flag(CLI::App& sub, Backend& backend,
                      const char* help = "What simulates the particles (default cpu); gpu needs "
                                         "OpenGL 4.3") {
    add_flag(sub, "--backend", "cpu|gpu", backend, one_of<Backend>({"cpu", "gpu"}), help);
}

void add_shot_flags(CLI::App& sub, TakeFlags& take, bake::Shot& shot) {
    add_instance_flags(sub, take.seed, take.parameters);
    add_backend_flag(sub, take.backend);
    add_flag(sub, "--renderer", "gl|vulkan", shot.renderer,
             one_of<bake::Renderer>({"gl", "vulkan"}),
             "The graphics API that draws it (default gl)");
    add_images_flag(sub, take.images);
    add_flag(sub, "--move", "X,Y,Z", take.velocity, read_vector,
             "The emitter's velocity (default: a loop if it emits by distance, or else still)");
    add_flag(sub, "--yaw", "DEGREES", shot.yaw, number_as<float>(-360, 360),
             "Turns the camera about +y (default 20; in 2D, 0)");
    add_flag(sub, "--pitch", "DEGREES", shot.pitch, number_as<float>(-90, 90),
             "Raises the camera (default 14; in 2D, 0)");
    add_flag(sub, "--center", "X,Y,Z", shot.center, read_vector,
             "The point in the middle of the picture (default: fits the effect)");
    add_flag(sub, "--height", "UNITS", shot.height, number_as<float>(1e-6, 1e9),
             "Of the picture at that point, in world units (default: fits the effect)");
    add_pass_flags(sub, shot.passes);
}

void add_play(CLI::App& app, Action& action) {
    auto [sub, play] = add_command(app, action, "play", "Shows effects in a window", run_play);
    sub.add_option("EFFECT", play.effects, "Effect files or presets; with none, all the presets")
        ->option_text("...");
    add_flag(sub, "--size", "WxH", play.size, read_size, "Of the window (default 1280x720)");
    add_flag(sub, "--background", "COLOR", play.background, read_color, "Such as '#203040'");
    add_instance_flags(sub, play.seed, play.parameters);
    add_backend_flag(sub, play.backend);
    add_images_flag(sub, play.images);
    add_flag(sub, "--fps", "F", play.fps, number(4, 10'000),
             "The most frames a second (default: the display's rate)");
    add_flag(sub, "--frames", "N", play.frames, whole_number(1, 1'000'000'000),
             "Quits after N frames, each of exactly 1/F seconds (F is 60 by default)");
    sub.add_option("--screenshot", play.screenshot,
                   "The PNG file for the last of --frames, and for the S key (else motes-N.png)")
        ->option_text("FILE");
    add_pass_flags(sub, play.passes);
    sub.get_option("--bloom")->each(
        [&given = play.bloom_given](const std::string&) { given = true; });
    std::string footer = "In the window:\n";
    for (const auto [input, what] : play_bindings) {
        std::string line = std::string("  ") + input;
        line.resize(28, ' ');
        footer += line + what + '\n';
    }
    sub.footer(footer + "\nA file plays again when it or one of its images or meshes is saved.");
}

void add_edit(CLI::App& app, Action& action) {
    auto [sub, edit] = add_command(app, action, "edit", "Opens the editor", run_edit);
    sub.add_option("EFFECT", edit.effect, "An effect file or a preset; with none, the start page")
        ->option_text(" ");
    add_flag(sub, "--size", "WxH", edit.size, read_size,
             "Of the window (default: suits the display)");
    add_flag(sub, "--scale", "S", edit.scale, number_as<float>(0.5, 4),
             "Of text and controls (default: as last set, or as suits the display)");
    add_backend_flag(sub, edit.backend);
    add_images_flag(sub, edit.images);
    sub.add_option("--control-map", edit.control_map,
                   "Keeps a list of the controls on show and their places, for scripts that click")
        ->option_text("FILE");
}

void add_render(CLI::App& app, Action& action) {
    auto [sub, render] = add_command(app, action, "render",
                                     "Draws one frame to a PNG file, with no display", run_render);
    sub.add_option("EFFECT", render.take.effect, effect_help)->option_text(" ")->required();
    sub.add_option("-o,--output", render.output, "The PNG file to write (required)")
        ->option_text("OUT")
        ->required();
    add_flag(sub, "--time", "T", render.time, read_time,
             "Seconds after the effect starts (default: when there is most to see)");
    add_flag(sub, "--size", "WxH", render.shot.size, read_size, "In pixels (default 800x600)");
    add_flag(sub, "--background", "COLOR", render.shot.background, read_color,
             "Such as '#203040', or transparent");
    add_shot_flags(sub, render.take, render.shot);
    sub.footer("Example: motes render fire -o fire.png --time 2 --size 512x512");
}

void add_bake(CLI::App& app, Action& action) {
    auto [sub, command] = add_command(
        app, action, "bake", "Writes a sprite sheet or an animation, with no display", run_bake);
    bake::Options& options = command.options;
    sub.add_option("EFFECT", command.take.effect, effect_help)->option_text(" ")->required();
    sub.add_option("-o,--output", command.output,
                   "NAME.png for a sheet and its atlas, NAME_####.png for numbered frames, "
                   "NAME.gif or NAME.webp (required)")
        ->option_text("OUT")
        ->required();
    add_flag(sub, "--frames", "N", options.frames, number_as<int>(1, bake::most_frames),
             "How many (default: all of an effect that ends, or else about 2 seconds)");
    add_flag(sub, "--fps", "F", options.fps, number(bake::least_fps, bake::most_fps),
             "Frames a second (default 30, or what fits the effect into --frames)");
    add_flag(sub, "--size", "WxH", options.shot.size, read_size, "Of one frame (default 256x256)");
    sub.add_flag("--loop", options.loop, "Makes the last frame lead into the first");
    add_flag(sub, "--start", "T", options.start, read_time,
             "The first frame's time (default: when it first shows, or has built up)");
    add_flag(sub, "--range", "FIRST-LAST", options.range, read_range,
             "Bakes only these frames of the job, counted from 0");
    add_flag(sub, "--background", "COLOR", options.shot.background, read_color,
             "Such as '#203040' (default transparent)");
    sub.add_flag("--premultiplied", options.premultiplied,
                 "Writes premultiplied alpha, which keeps added light exact");
    add_flag(sub, "--supersample", "N", options.supersample,
             number_as<int>(1, bake::most_supersample),
             "Averages N by N samples for each pixel (default 2)");
    add_flag(sub, "--padding", "PIXELS", options.padding, number_as<int>(0, 1024),
             "Round each frame of a sheet (default 1)");
    add_flag(sub, "--columns", "N", options.columns, number_as<int>(1, limits::image_side),
             "Of a sheet (default: nearly square)");
    sub.add_flag("--power-of-two", options.power_of_two,
                 "Makes each side of a frame and of a sheet a power of two");
    sub.add_flag("--whole", options.whole, "Frames all to the farthest spark, and not the body");
    const auto read_crop = [](std::string_view text) -> Result<bake::Crop> {
        const Result<Vec3> parts = read_vector(text);
        if (!parts || parts->z <= 0) return Error{"expected X,Y,SIZE with a SIZE above 0"};
        return bake::Crop{parts->x, parts->y, parts->z};
    };
    add_flag(sub, "--crop", "X,Y,SIZE", options.crop, read_crop,
             "Moves and resizes the frame, in shares of it (default 0,0,1)");
    add_flag(sub, "--quality", "Q", options.quality, number_as<int>(0, 100),
             "Of WebP, up to 100, which is lossless (default 90)");
    add_shot_flags(sub, command.take, options.shot);
    sub.add_flag("-q,--quiet", command.quiet, "Prints only errors and warnings");
    sub.footer("Example: motes bake explosion -o boom.png --frames 16 --size 128x128");
}

void add_simulate(CLI::App& app, Action& action) {
    auto [sub, simulate] =
        add_command(app, action, "simulate",
                    "Runs an effect with no graphics, and prints JSON lines or CSV", run_simulate);
    std::vector<std::string_view> targets = simd_targets();
    targets.insert(targets.begin(), "best");
    sub.add_option("EFFECT", simulate.effect, effect_help)->option_text(" ")->required();
    add_flag(sub, "--time", "T[,T...]", simulate.times, read_times,
             "Reports at these seconds, from the last whole step (default 1)");
    add_flag(sub, "--fps", "F", simulate.fps, number(0.001, 100'000),
             "The host's frame rate (default 60)");
    add_instance_flags(sub, simulate.seed, simulate.parameters);
    add_flag(sub, "--instances", "K", simulate.instances, whole_number(1, 100'000),
             "Plays K instances, with seeds N, N + 1, ... (default 1)");
    add_flag(sub, "--move", "X,Y,Z", simulate.velocity, read_vector,
             "The instances move from the origin at this velocity");
    add_flag(sub, "--simd", "NAME", simulate.simd, word(std::move(targets)),
             "best (the default), or a target that 'motes info' lists");
    add_flag(sub, "--threads", "N", simulate.threads, whole_number(1, 1024),
             "Shares the work among N threads, at most one a core (default 1)");
    add_backend_flag(sub, simulate.backend);
    add_images_flag(sub, simulate.images);
    add_flag(sub, "--dump", "particles|events", simulate.dump, word({"particles", "events"}),
             "Prints CSV in place of the summary");
    sub.footer("Example: motes simulate fountain --time 0.5,1 --dump particles");
}

void add_check(CLI::App& app, Action& action) {
    auto [sub, check] =
        add_command(app, action, "check", "Validates effect files and their textures", run_check);
    sub.add_option("FILE", check.effects, "All are checked, even if one fails")
        ->option_text("...")
        ->required();
    add_images_flag(sub, check.images);
    add_backend_flag(sub, check.backend,
                     "With gpu, also says which emitters would run on the CPU, and why");
    sub.footer("An error reads FILE:LINE:COLUMN: cause. The exit status is 1 if any file has one.");
}

void add_shaders(CLI::App& app, Action& action) {
    auto [sub, shaders] = add_command(app, action, "shaders",
                                      "Exports shaders, for a game's own renderer", run_shaders);
    ShaderFilter& only = shaders.filter;
    sub.add_option("EFFECT", shaders.effects, "Effect files of any format, or presets")
        ->option_text("...")
        ->required();
    sub.add_option("-o,--output", shaders.output, "The folder, which is made if need be (required)")
        ->option_text("FOLDER")
        ->required();
    add_flag(sub, "--language", "NAME", shaders.language,
             one_of<ShaderTarget>({shader_target_names.begin(), shader_target_names.end()}),
             "glsl (the default), glsl-es, spirv, hlsl or msl");
    add_flag(sub, "--color-space", "srgb|linear", only.color_space,
             one_of<ColorSpace>({"srgb", "linear"}), "Of the game's worlds (default: both)");
    const auto add_choice = [&command = sub](const char* flag, std::optional<bool>& target,
                                             const char* help) {
        add_flag(command, flag, "no|yes", target, one_of<bool>({"no", "yes"}), help);
    };
    add_choice("--scene-depth", only.scene_depth,
               "Whether the game gives its depth (default: both)");
    add_choice("--fog", only.fog, "Whether its scenes have fog (default: both)");
    add_choice("--point-lights", only.point_lights,
               "Whether its lists have lights (default: both)");
    add_choice("--vertex-colors", only.vertex_colors,
               "Whether meshes have colours (default: both)");
    add_images_flag(sub, shaders.images);
    sub.footer("Each shader is named by its key, so any number of effects can share a folder.\n"
               "EFFECT.LANGUAGE.json describes the attributes, the bindings and the state.\n"
               "Example: motes shaders fire smoke --language hlsl -o shaders --fog no");
}

void add_new(CLI::App& app, Action& action) {
    auto [sub, copy] =
        add_command(app, action, "new", "Copies a preset to a file, to start from", run_new);
    sub.add_option("PRESET", copy.preset, "One that 'motes list' shows")
        ->option_text(" ")
        ->required();
    sub.add_option("-o,--output", copy.output, "The file to write (required)")
        ->option_text("FILE")
        ->required();
    sub.add_flag("--force", copy.force, "Replaces the file if it exists");
    sub.footer("Example: motes new fire -o torch.json && motes play torch.json");
}

void add_schema(CLI::App& app, Action& action) {
    auto [sub, schema] =
        add_command(app, action, "schema", "Prints the JSON Schema of the effect file", run_schema);
    sub.add_flag("--markdown", schema.markdown, "Prints the reference of the format instead");
}

void describe_program(CLI::App& app, Action& action) {
    app.set_help_flag("-h,--help", "Prints this help");
    app.set_version_flag("--version", "motes " + std::string(version()), "Prints the version");
    app.get_formatter()->column_width(28);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->label("Positionals", "Arguments");
    app.group("Commands");
    app.require_subcommand(0, 1);
    add_play(app, action);
    add_edit(app, action);
    add_render(app, action);
    add_bake(app, action);
    add_simulate(app, action);
    add_check(app, action);
    add_import(app, action);
    add_shaders(app, action);
    app.add_subcommand("list", "Lists the presets")->callback([&action] { action = run_list; });
    add_new(app, action);
    add_schema(app, action);
    app.add_subcommand("info", "Prints the version, the SIMD targets and the OpenGL driver")
        ->callback([&action] { action = run_info; });
    // Set last, since a command inherits the footer that its parent has when it is added.
    app.footer("Start with 'motes play'. 'motes COMMAND --help' describes a command.");
}

int wrong_call(const CLI::App& app, const std::string& cause) {
    const auto named = app.get_subcommands();
    const std::string command = named.empty() ? "motes" : "motes " + named.front()->get_name();
    return fail({cause + "; see '" + command + " --help'"}, exit_wrong_call);
}

int run(int argc, char** argv) {
    CLI::App app("motes plays, draws, bakes and checks particle effects.", "motes");
    Action action;
    describe_program(app, action);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForVersion& request) {
        print(std::string(request.what()) + '\n');
        return exit_success;
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return exit_success;
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> unknown = app.remaining();
        if (unknown.empty() || unknown[0].starts_with('-')) return wrong_call(app, error.what());
        return wrong_call(app, "unknown command '" + unknown[0] + "'");
    }
    return action ? action() : wrong_call(app, "a command is required");
}

} // namespace
} // namespace motes::cli

int main(int argc, char** argv) {
    using namespace motes::cli;
    prepare_output();
    try {
        const int status = run(argc, argv);
        const motes::Status output = finish_output();
        return output ? status : fail(output.error());
    } catch (const std::bad_alloc&) {
        return fail({"out of memory"});
    } catch (const std::exception& error) {
        return fail({error.what()});
    }
}
