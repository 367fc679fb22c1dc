#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"
#include "preview/framing.hpp"
#include "preview/survey.hpp"

#include <motes/file.hpp>
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/image.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace motes::cli {
namespace {

constexpr std::size_t spots_per_batch = 20'000;

/// Guards against a slip such as "-o fire.json", and against PNG bytes in a file named ".jpg".
Status check_output_name(const std::string& output) {
    std::string extension = std::filesystem::path(output).extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (extension.empty() || extension == ".png") return {};
    return Error{"render writes PNG, so the name should end in .png", output};
}

Take take_for(const RenderCommand& command, const CompiledEffect& effect) {
    Take take{effect, {.seed = command.seed, .parameters = command.parameters}};
    if (command.velocity) {
        take.motion.velocity = to_glm(*command.velocity);
    } else if (needs_motion(effect.source())) {
        take.motion = looping_motion(take);
    }
    return take;
}

Camera camera_for(const RenderCommand& command, const Effect& effect, std::span<const Spot> spots) {
    View view = View::for_effect(effect);
    view.yaw = static_cast<float>(command.yaw.value_or(view.yaw));
    view.pitch = static_cast<float>(command.pitch.value_or(view.pitch));
    view = frame_spots(view, spots, command.size);
    if (command.center) view.target = to_glm(*command.center);
    view.height = static_cast<float>(command.height.value_or(view.height));
    return view.camera(command.size);
}

Result<Image> draw_picture(const DrawList& list, const Camera& camera, Color background) {
    auto offscreen = gl::Offscreen::create({.size = camera.viewport});
    if (!offscreen) return offscreen.error();
    auto renderer = gl::Renderer::create();
    if (!renderer) return renderer.error();
    if (const Status cleared = offscreen->clear(background); !cleared) return cleared.error();
    if (const Status drawn = renderer->draw(list, camera); !drawn) return drawn.error();
    return offscreen->read();
}

} // namespace

int run_render(const RenderCommand& command) {
    if (const Status name = check_output_name(command.output); !name) {
        return fail(name.error(), exit_wrong_call);
    }
    const auto effect = open_effect(command.effect);
    if (!effect) return fail(effect.error());
    if (const Status known = check_parameters(*effect, command.parameters); !known) {
        return fail(known.error(), exit_wrong_call);
    }

    const Take take = take_for(command, *effect);
    const double time = command.time ? *command.time : survey(take).best_time.value_or(1);
    Rehearsal rehearsal(take);
    rehearsal.run_to(time);
    const std::vector<Spot> spots = sample_spots(rehearsal.draw_list(), spots_per_batch);
    if (spots.empty()) warn({fmt::format("no particle shows at {:g} s", time), command.effect});

    const Camera camera = camera_for(command, effect->source(), spots);
    const auto image = draw_picture(rehearsal.draw_list(camera), camera,
                                    command.background.value_or(default_background));
    if (!image) return fail(image.error());
    const auto png = encode_png(*image);
    if (!png) return fail(png.error());
    const Status written = write_file(command.output, *png);
    return written ? exit_success : fail(written.error());
}

} // namespace motes::cli
