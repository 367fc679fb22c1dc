// Uses all of motes::bake as it was in 0.1.
#include "check.h"

#include <motes/bake.hpp>

using namespace motes;
using namespace motes::bake;

namespace {

void use_views(const Take& take) {
    const Effect& effect = take.effect.source();
    CHECK(!needs_motion(effect) && looping_motion(take).lap_seconds > 0);
    CHECK(Motion{.velocity = {1, 0, 0}, .loop = {}, .lap_seconds = 3}.position_at(2) ==
          Vec3{2, 0, 0});
    const View view{.flat = true, .target = {}, .height = 2, .yaw = 0, .pitch = 0};
    const View::Axes axes = view.axes();
    CHECK(View::for_effect(effect) == view && view.slope() == 0 &&
          view.camera({2, 2}).projection[5] == 1);
    CHECK(axes.right.x == 1 && axes.up.y == 1 && axes.back.z == 1);
    CHECK(frame_take(take, view, {8, 8}).height < 2);
}

} // namespace

int main() {
    const Effect dot{.dimensions = 2,
                     .emitters = {{.emit = {.bursts = {{}}}, .start = {.size = 0.5}}}};
    const Take take{.effect = *compile(dot), .options = {.seed = 1}, .motion = {}};
    use_views(take);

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
    const OnFrame on_frame = [&](int number, Image) { return numbers += number, Status(); };
    const OnProgress on_progress = [](const Progress& progress) {
        static_assert(Stage::planning < Stage::framing && Stage::drawing < Stage::writing);
        return progress.stage <= Stage::writing && progress.done >= 0 && progress.total >= 0;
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
    static_assert(most_frames >= 100'000 && most_supersample >= 8 && least_fps <= 0.01 &&
                  most_fps >= 1000);
    static_assert(Seam::wrapped != Seam::crossfade);
}
