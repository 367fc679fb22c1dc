#include "core/compile/trace_record.hpp"

#include "core/compile/trace_frames.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/program/line.hpp"

namespace motes::detail {
namespace {

Real record_billboard(RenderAttributes& attributes, const Vector& at, Real width, Real height,
                      Real degrees) {
    const Draw& draw = attributes.draw();
    const Real additive = attributes.additive();
    std::array<Real, 4> color = attributes.look().color.at;
    if (!additive.is(0)) color = blendable(color, additive, draw.blend);
    const Real min_weight = draw.blend.premultiply && additive.is(0) ? 0.0F : 1.0F;
    const auto [r, g, b, a] = color;
    return attributes.trace().graph().record(
        Op::sprite, std::array{at.x, at.y, at.z, width, height, degrees, r, g, b, a, min_weight});
}

/// One that the camera has no part in, and whose size stays in the emitter's unit.
Real centred_billboard(RenderAttributes& attributes, Real degrees) {
    const Draw& draw = attributes.draw();
    const Look& look = attributes.look();
    const Real wide = attributes.number(fields::draw_width, draw.width);
    const Real high = attributes.number(fields::draw_aspect, draw.aspect) *
                      attributes.number(fields::draw_height, draw.height);
    const Real aspect = high * inverse_or_zero(wide) * attributes.trace().handedness();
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
    const Real width = size * look.growth;
    return record_billboard(attributes, look.position, width, width * aspect, degrees);
}

} // namespace

Real trace_billboard(RenderAttributes& attributes, const Placement& placed) {
    if (is_centred(attributes.draw())) return centred_billboard(attributes, placed.degrees);
    return record_billboard(attributes, placed.middle, placed.width,
                            placed.height * attributes.trace().handedness(), placed.degrees);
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
        blendable(attributes.look().color.at, attributes.additive(), draw.blend);
    const auto [red_green, blue_alpha] = apply<Op::pack_color>(r, g, b, a);
    words.insert(words.end(), {red_green, blue_alpha});
    const std::array frames = trace_frames(attributes);
    words.insert(words.end(), frames.begin(), frames.end());
    words.push_back(attributes.number(fields::draw_erosion, draw.erosion));
    return words;
}

} // namespace motes::detail
