#include "core/compile/trace_frames.hpp"

#include "core/compile/trace_texture_motion.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_draw.hpp"

namespace motes::detail {
namespace {

using Rect = std::array<Real, 4>;

/// The frame that is showing, with the share of it that has passed.
Real playhead(RenderAttributes& attributes, const Flipbook& book) {
    ParticleScope& scope = attributes.scope();
    const auto number = [&](const Field& field, const Value& value) {
        return scope.field(std::string(attributes.section()) + ".flipbook", field, value).at[0];
    };
    const auto frames = static_cast<float>(frame_count(book));
    const Real start = number(fields::flipbook_start, book.start);
    if (book.play == Playback::life)
        return multiply_add(scope.curve_time(),
                            number(fields::flipbook_cycles, book.cycles) * frames, start);
    if (book.play == Playback::rate) return frames_played(attributes) + start;
    return floor(scope.draw(attributes.trace().place(attributes.section(), fields::draw_flipbook),
                            0) *
                 frames) +
           start;
}

/// Of two whole numbers. The half keeps one that should be whole from rounding down.
Real quotient(Real whole, float divisor) {
    return floor(multiply_add(whole, 1 / divisor, 0.5F / divisor));
}

/// `index` is a whole number, and may be outside the flipbook.
Rect frame_at(RenderAttributes& attributes, const Flipbook& book, Real index) {
    Trace& trace = attributes.trace();
    const Flipbook plain;
    const auto frames = static_cast<float>(frame_count(book));
    const bool once =
        book.play == Playback::life && book.cycles == plain.cycles && book.start == plain.start;
    if (book.loop && !once) index = index - quotient(index, frames) * frames;
    index = min(max(index, 0.0F), frames - 1);
    if (!book.atlas.empty())
        return trace.source().atlases[static_cast<std::size_t>(attributes.which())].at(
            trace.graph(), index);
    const auto columns = static_cast<float>(book.columns);
    const auto rows = static_cast<float>(book.rows);
    const Real row = quotient(index, columns);
    return {(index - row * columns) * (1 / columns), row * (1 / rows), 1 / columns, 1 / rows};
}

std::array<Real, frame_values> listed(const Rect& shown, const Rect& next, Real mix) {
    return {shown[0], shown[1], shown[2], shown[3], next[0], next[1], next[2], next[3], mix};
}

} // namespace

std::array<Real, frame_values> trace_frames(RenderAttributes& attributes) {
    const std::optional<Flipbook>& book = attributes.draw().flipbook;
    if (!book) {
        const Rect whole = attributes.scrolled();
        return listed(whole, whole, 0.0F);
    }
    const Real at = playhead(attributes, *book);
    const Rect shown = frame_at(attributes, *book, floor(at));
    if (!book->blend) return listed(shown, shown, 0.0F);
    return listed(shown, frame_at(attributes, *book, floor(at) + 1.0F), at - floor(at));
}

} // namespace motes::detail
