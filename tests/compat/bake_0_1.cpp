// Uses motes::bake as the docs of 0.1 show.
#include "check.h"

#include <motes/bake.hpp>

using namespace motes;
using namespace motes::bake;

int main() {
    const Effect dot{.dimensions = 2,
                     .emitters = {{.emit = {.bursts = {{}}}, .start = {.size = 0.5}}}};
    const Take take{.effect = *compile(dot), .options = {.seed = 1}, .motion = {}};
    CHECK(frame_take(take, View::for_effect(dot), {8, 8}).height < 2);

    const Shot shot{.size = {8, 8},
                    .background = {0, 0, 0, 1},
                    .passes = {},
                    .yaw = 0,
                    .pitch = 0,
                    .center = Vec3{},
                    .height = 1};
    const Still still = *draw_still(take, shot, 0.5);
    CHECK(still.image.width == 8 && still.time == 0.5 && !still.empty);

    const Options options{.shot = shot,
                          .frames = 4,
                          .fps = 10,
                          .start = 0.25,
                          .loop = false,
                          .supersample = 1,
                          .premultiplied = false,
                          .range = FrameRange{.first = 1, .last = 2},
                          .padding = 0,
                          .columns = 2,
                          .quality = 100};
    int numbers = 0;
    const OnFrame on_frame = [&](int number, const Image&) { return numbers += number, Status(); };
    const OnProgress on_progress = [](const Progress& progress) {
        return progress.done >= 0 && progress.total >= 0;
    };
    const Baked baked = *draw_frames(take, options, on_frame, on_progress);
    CHECK(numbers == 3 && baked.frames == 4 && baked.range.count() == 2 && baked.fps == 10 &&
          baked.start == 0.25);
    CHECK(baked.seam == Seam::none && baked.camera.viewport.width > 0 && !baked.empty);
    CHECK(baked.pivot_x == 0.5F && baked.pivot_y == 0.5F);

    const Baked written = *write_frames(take, options, "bake_0_1.gif");
    CHECK(written.files.size() == 1 && std::filesystem::remove(written.files[0]));
    CHECK(*format_of("a.png") == Format::sheet && *format_of("a####.png") == Format::sequence);
    CHECK(*format_of("a.gif") == Format::gif && *format_of("a.webp") == Format::webp);
}
