#include "editor/editing.hpp"
#include "model/bars.hpp"
#include "model/curve_keys.hpp"
#include "model/gizmo.hpp"
#include "model/preview.hpp"
#include "model/values.hpp"
#include "support/effects.hpp"

#include <glm/gtc/quaternion.hpp>

namespace motes::editor {
namespace {

using Part = BarGrip::Part;

/// The lines of `after` that are new, or the lines of `before` that are gone, whichever are more.
std::size_t changed_lines(const std::string& before, const std::string& after) {
    std::vector<std::string> was = test::split(before);
    std::vector<std::string> is = test::split(after);
    while (!was.empty() && !is.empty() && was.back() == is.back()) was.pop_back(), is.pop_back();
    return std::max(was.size(), is.size()) - (std::ranges::mismatch(was, is).in1 - was.begin());
}

int fitted_frames(const Document& document) {
    Preview preview(document);
    preview.go_to(0);
    while (preview.is_busy()) preview.update(document, 0);
    return preview.frames();
}

TEST_F(Editing, ABarSpansTheTimeInWhichItsEmitterHasParticles) {
    const Document document = open_emitters(
        R"({"delay": 1, "duration": 2, "time_scale": 2, "prewarm": 0.5, "emit": {"rate": 600}, "start": {"life": 0.4}})");
    const Bar bar = bar_of(document.text(), 0);
    Replay replay({document.effect()});
    for (int frame = 1; frame < 120; ++frame) {
        replay.step();
        const double time = frame / 60.0;
        if (std::abs(time - bar.start) < 0.02 || std::abs(time - bar.end() - bar.life) < 0.02)
            continue;
        EXPECT_EQ(replay.live_in(0) > 0, time > bar.start && time < bar.end() + bar.life) << time;
    }
}

TEST_F(Editing, EachPartOfABarSetsItsField) {
    Document document = open_emitters(
        R"({"delay": {"min": 0.1, "max": 0.3}, "duration": 1, "emit": {"bursts": [{}]}, "start": {"life": {"min": 1, "max": 2}}}, {"delay": "1 + 1"})");
    const auto drag = [&](std::size_t emitter, Part part, double from, double to) {
        return checked_edit(document, "drag", [&](EffectText& text) {
            return drag_bar(text, emitter, {part}, from, to, 0.01);
        });
    };
    EXPECT_TRUE(drag(0, Part::whole, 0.5, 0.7));
    EXPECT_TRUE(drag(0, Part::start, 0.3, 0.5));
    EXPECT_TRUE(has(document, "emitters[0].duration", "0.8"));
    EXPECT_TRUE(drag(0, Part::end, 1.3, 2));
    EXPECT_TRUE(drag(0, Part::burst, 0.5, 9));
    EXPECT_TRUE(drag(0, Part::life, 4, 3));
    EXPECT_TRUE(has(
        document, "emitters[0]",
        R"({"delay": {"min": 0.5, "max": 0.7}, "duration": 1.5, "emit": {"bursts": [{"time": 1.49}]}, "start": {"life": {"min": 0.5, "max": 1}}})"));
    EXPECT_FALSE(drag(1, Part::whole, 0, 1));
}

TEST(OneChange, OfAnyKindInAnyPresetChangesOneLine) {
    for (const Preset& preset : presets()) {
        const EffectText first = *EffectText::parse(std::string(preset.text));
        const Bar bar = bar_of(first, 0);
        const Placement placement = placement_of(first, 0);
        std::vector<Edit> edits{
            [](EffectText& text) { return drag_bar(text, 0, {Part::whole}, 0, 0.25, 0.01); },
            [](EffectText& text) { return drag_bar(text, 0, {Part::end}, 0, 7.77, 0.01); },
            [&](EffectText& text) {
                return text.set(placement.path + ".rotation", turned(placement, 1, 30));
            },
            [&](EffectText& text) {
                return text.set(placement.path + ".scale", scaled(placement, 0, 2));
            }};
        if (!bar.bursts.empty())
            edits.emplace_back([&](EffectText& text) {
                return drag_bar(text, 0, {Part::burst}, 0, bar.bursts[0].time + 0.02, 0.01);
            });
        if (first.root().find("emitters[0].update[0]") != nullptr)
            edits.emplace_back([](EffectText& text) {
                return text.set("emitters[0].update[0].enabled", JsonValue::boolean(false));
            });
        for (const std::string& path : curves_within(first, "")) {
            edits.emplace_back([path](EffectText& text) {
                JsonValue curve = *text.root().find(path);
                set_slope(curve, 0, {}, 0, 1.25);
                return text.set(path, curve);
            });
        }
        for (const Edit& edit : edits) {
            EffectText text = first;
            if (edit(text)) {
                EXPECT_EQ(changed_lines(first.text(), text.text()), 1U)
                    << preset.name << text.text();
            }
        }
    }
}

TEST_F(Editing, TheTimelineFitsAnEffectThatEndsAndShowsOneThatGoesOnRepeat) {
    EXPECT_NEAR(
        fitted_frames(open_emitters(
            R"({"emit": {"bursts": [{}]}, "start": {"life": "0.5 + 0.5"}, "on": [{"event": "death", "spawn": "1"}]}, {"start": {"life": 0.5}})")),
        105, 12);
    EXPECT_NEAR(fitted_frames(open_emitters(R"({"delay": 20, "emit": {"bursts": [{}]}})")), 23 * 60,
                60);
    EXPECT_GT(fitted_frames(open_emitters(R"({"duration": 5, "loop": true, "emit": {"rate": 1}})")),
              10 * 60);
    EXPECT_LT(fitted_frames(open_emitters(R"({"emit": {"bursts": [{}]}, "start": {"life": 1e6}})")),
              5 * 60);
}

TEST_F(Editing, AnEmitterThatGrowsWithoutBoundOnlyLateIsNamedToo) {
    const Document document =
        open_emitters(R"({"delay": 6, "emit": {"bursts": [{}]}, "start": {"life": 0.05},
        "on": [{"event": "death", "spawn": "0", "count": 40}]})");
    Preview preview(document);
    preview.go_to(0);
    preview.chosen_frames = 1;
    while (!preview.unbounded()) preview.update(document, 0);
    EXPECT_EQ(preview.take().max_particles, bake::unbounded_preview_particles);
}

TEST_F(Editing, ARingTurnsTheBirthsAboutItsAxis) {
    for (const char* rotation : {"0", "25", "[20, 100, 70]", "[0, 90, 0]"}) {
        for (int axis = 0; axis < 3; ++axis) {
            Document document = open_emitters(
                R"({"emit": {"bursts": [{}]}, "start": {"position": [1, 2, 3]}, "transform": {"rotation": )" +
                std::string(rotation) + "}}");
            const Vec3 before = test::after_steps(document.effect(), 1).at(0).position;
            ASSERT_TRUE(set_field(document, "emitters[0].transform.rotation",
                                  turned(placement_of(document.text(), 0), axis, 40)));
            const Vec3 after = test::after_steps(document.effect(), 1).at(0).position;
            const glm::vec3 expected = glm::angleAxis(glm::radians(40.0F), glm::mat3(1)[axis]) *
                                       glm::vec3(before.x, before.y, before.z);
            EXPECT_LT(glm::distance(expected, {after.x, after.y, after.z}), 0.02)
                << rotation << axis;
        }
    }
}

TEST_F(Editing, TheHandlesOfATurnedShapeLieAtItsBirthsAndABeamHasOneAtEachEnd) {
    const Document document =
        open_emitters(R"({"emit": {"bursts": [{}]}, "start": {"position": [0, 1, 0]},
        "shape": {"type": "line", "from": [1, 2, 3], "to": [1, 2, 3], "rotation": [10, 50, 80], "scale": [2, 1, 3]},
        "transform": {"position": [5, 0, 0], "rotation": 90}, "draw": {"type": "beam", "beam": {"to": [2, 0, 0]}}})");
    const Outlines outlines = outlines_of(document.text(), 0);
    const auto at = [&](const std::string& field) {
        const glm::vec3 point =
            std::ranges::find(outlines.handles, "emitters[0]." + field, &Handle::path)->at;
        return Vec3{point.x, point.y, point.z};
    };
    EXPECT_THAT(at("shape.to"),
                test::is_near(test::after_steps(document.effect(), 1).at(0).position));
    EXPECT_THAT(at("draw.beam.from"), test::is_near({4, 0, 0}));
    EXPECT_THAT(at("draw.beam.to"), test::is_near({5, 2, 0}));
    EXPECT_NEAR(shape_placement_of(document.text(), 0)->position.x, 4, 1e-5);
}

TEST_F(Editing, ADragInALargeEffectDoesNotWaitForItToCompileAndEndsAsInASmallOne) {
    std::string emitters = R"({"draw": {"type": "beam", "beam": {"jitter": 1, "jitter_rate": 9}}})";
    for (int i = 1; i < 100; ++i) emitters += ", {}";
    Document document = open_emitters(emitters);
    const auto jitter = [&] {
        return document.effect().source().emitters[0].draw.beam.jitter.number;
    };
    document.is_dragging = true;
    ASSERT_TRUE(set_field(document, "emitters[0].draw.beam.jitter", json("2")));
    EXPECT_TRUE(has(document, "emitters[0].draw.beam.jitter", "2"));
    EXPECT_EQ(jitter(), 1);
    while (jitter() != 2) document.poll();
    ASSERT_TRUE(set_field(document, "emitters[0].draw.beam.jitter", json("0")));
    document.poll();
    document.end_step();
    document.poll();
    EXPECT_TRUE(has(document, "emitters[0].draw.beam", R"({"jitter": 0})"));
    EXPECT_EQ(jitter(), 0);
    ASSERT_TRUE(set_field(document, "emitters[0].start.life", json("-1")));
    document.undo();
    EXPECT_FALSE(document.modified());
}

TEST_F(Editing, OverdrawCountsEveryParticleAlikeHoweverClearItIs) {
    Replay replay(
        {open_emitters(
             R"({"emit": {"bursts": [{"count": 3}]}, "start": {"color": "#0001"}, "draw": {"erosion": 1}})")
             .effect()});
    replay.step();
    Overdraw overdraw;
    const Batch batch = overdraw.of(replay.world().draw_list({})).batches[0];
    ASSERT_EQ(batch.sprites().size(), 3U);
    EXPECT_EQ(batch.texture->source, "builtin:white");
    EXPECT_NEAR(3 * unpack_color(batch.sprites()[2])[0], overdraw_color(3).r, 1e-3);
    EXPECT_EQ(batch.sprites()[2].erosion, 0);
}

} // namespace
} // namespace motes::editor
