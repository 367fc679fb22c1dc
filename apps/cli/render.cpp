#include "argument_path.hpp"
#include "backend.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>
#include <motes/input_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace motes::cli {
namespace {

/// Guards against a slip such as "-o fire.json", and against PNG bytes in a file named ".jpg".
Status check_output_name(const std::string& output) {
    std::string extension = std::filesystem::path(output).extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (extension.empty() || extension == ".png") return {};
    return Error{"render writes PNG, so the name should end in .png", output};
}

} // namespace

int run_render(const RenderCommand& command) {
    if (const Status name = check_output_name(command.output); !name) {
        return fail(name.error(), exit_wrong_call);
    }
    const auto effect = open_effect(command.take.effect, command.take.images);
    if (!effect) return fail(effect.error());
    const auto take = take_for(*effect, command.take);
    if (!take) return fail(take.error(), exit_wrong_call);
    FileSet files(input_files(effect->expanded()));
    if (const Status free = files.check(argument_path(command.output)); !free)
        return fail(free.error());

    const auto still = bake::draw_still(*take, command.shot, command.time);
    if (!still) return fail(in_effect(still.error(), command.take.effect));
    warn_of_fallbacks(still->fallbacks, command.take.effect);
    if (still->empty) {
        warn({fmt::format("no particle shows at {:g} s", still->time), command.take.effect});
    }
    const auto png = encode_png(still->image);
    if (!png) return fail(png.error());
    Status written = files.add(argument_path(command.output), *png);
    if (written) written = files.commit();
    return written ? exit_success : fail(written.error());
}

} // namespace motes::cli
