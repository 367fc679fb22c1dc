#include "compile/trace_record.hpp"

#include "compile/trace_texture_motion.hpp"
#include "effect/fields.hpp"
#include "effect/validate_draw.hpp"
#include "program/line.hpp"

namespace motes::detail {
namespace {

using Rect = std::array<Real, 4>;

Real ratio(Real a, Real b) {
    return a * inverse_or_zero(b);
}

Real record_billboard(RenderAttributes& attributes, const Vector& at, Real width, Real aspect,
                      Real degrees) {
    const Draw& draw = attributes.draw();
    const Real additive = attributes.number(fields::draw_additive, draw.additive);
    std::array<Real, 4> color = attributes.look().color.at;
    if (!additive.is(0)) color = blendable(color, additive, draw.blend);
    const Real least_weight = draw.blend.premultiply && additive.is(0) ? 0.0F : 1.0F;
    const auto [r, g, b, a] = color;
    return attributes.trace().graph().record(
        Op::sprite, std::array{at.x, at.y, at.z, width, degrees, r, g, b, a, aspect, least_weight});
}

/// One that the camera has no part in, and whose size stays in the emitter's unit.
Real centred_billboard(RenderAttributes& attributes, Real degrees) {
    const Draw& draw = attributes.draw();
    const Look& look = attributes.look();
    const Real wide = attributes.number(fields::draw_width, draw.width);
    const Real high = attributes.number(fields::draw_aspect, draw.aspect) *
                      attributes.number(fields::draw_height, draw.height);
    const Real aspect = ratio(high, wide) * attributes.trace().handedness();
    const Real size = look.size * wide;

    const Real share = attributes.scope().curve_time();
    const auto [x, y, z] = look.position;
    const auto [r, g, b, a] = look.color.at;
    std::vector fading{x, y, z, share, size, degrees};
    for (const Real value : {look.growth, r, g, b, a}) {
        const std::optional<Line> line = as_line(value, share);
        if (line) fading.insert(fading.end(), {line->base, line->slope});
    }
    fading.insert(fading.end(), {aspect, draw.blend.premultiply ? 0.0F : 1.0F});
    if (fading.size() == signature(Op::fading_sprite).inputs && !aspect.varies() &&
        draw.additive == Draw{}.additive) {
        return attributes.trace().graph().record(Op::fading_sprite, fading);
    }
    return record_billboard(attributes, look.position, size * look.growth, aspect, degrees);
}

/// The frame that is showing, with the share of it that has passed.
Real playhead(RenderAttributes& attributes, const Flipbook& book) {
    ParticleScope& scope = attributes.scope();
    const auto number = [&](const Field& field, const Value& value) {
        return scope.field(".draw.flipbook", field, value).at[0];
    };
    const auto frames = static_cast<float>(frame_count(book));
    const Real start = number(fields::flipbook_start, book.start);
    if (book.play == Playback::life)
        return multiply_add(scope.curve_time(),
                            number(fields::flipbook_cycles, book.cycles) * frames, start);
    if (book.play == Playback::rate) return frames_played(attributes) + start;
    return floor(scope.draw(attributes.trace().place(".draw", fields::draw_flipbook), 0) * frames) +
           start;
}

/// `index` is a whole number, and may be outside the flipbook.
Rect frame_at(Trace& trace, const Flipbook& book, Real index) {
    const Flipbook plain;
    const auto frames = static_cast<float>(frame_count(book));
    const bool once =
        book.play == Playback::life && book.cycles == plain.cycles && book.start == plain.start;
    // The half keeps a quotient that should be whole from rounding down.
    if (book.loop && !once) index = index - floor((index + 0.5F) / frames) * frames;
    index = min(max(index, 0.0F), frames - 1);
    if (!book.atlas.empty()) return trace.source().atlas.at(trace.graph(), index);
    const auto columns = static_cast<float>(book.columns);
    const auto rows = static_cast<float>(book.rows);
    const Real row = floor((index + 0.5F) / columns);
    return {(index - row * columns) / columns, row / rows, 1 / columns, 1 / rows};
}

struct Frames {
    Rect shown;
    Rect next;
    Real mix;
};

Frames frames_of(RenderAttributes& attributes) {
    const std::optional<Flipbook>& book = attributes.draw().flipbook;
    if (!book) {
        const Rect whole = attributes.scrolled();
        return {whole, whole, 0.0F};
    }
    const Real at = playhead(attributes, *book);
    const Rect shown = frame_at(attributes.trace(), *book, floor(at));
    if (!book->blend) return {shown, shown, 0.0F};
    return {shown, frame_at(attributes.trace(), *book, floor(at) + 1.0F), at - floor(at)};
}

} // namespace

Real trace_billboard(RenderAttributes& attributes, const Placement& placed) {
    if (is_centred(attributes.draw())) return centred_billboard(attributes, placed.degrees);
    return record_billboard(attributes, placed.middle, placed.width,
                            ratio(placed.height, placed.width) * attributes.trace().handedness(),
                            placed.degrees);
}

std::vector<Real> trace_sprite(RenderAttributes& attributes, const Placement& placed) {
    const Draw& draw = attributes.draw();
    const auto& [right, up, front] = placed.axes;
    std::vector<Real> words;
    for (const Vector& v :
         {placed.middle, right * placed.width, up * placed.height, front * placed.depth}) {
        words.insert(words.end(), {v.x, v.y, v.z});
    }
    const auto [r, g, b, a] =
        blendable(attributes.look().color.at,
                  attributes.number(fields::draw_additive, draw.additive), draw.blend);
    const auto [red_green, blue_alpha] = apply<Op::pack_color>(r, g, b, a);
    words.insert(words.end(), {red_green, blue_alpha});
    const Frames frames = frames_of(attributes);
    words.insert(words.end(), frames.shown.begin(), frames.shown.end());
    words.insert(words.end(), frames.next.begin(), frames.next.end());
    words.insert(words.end(), {frames.mix, attributes.number(fields::draw_erosion, draw.erosion)});
    return words;
}

} // namespace motes::detail
