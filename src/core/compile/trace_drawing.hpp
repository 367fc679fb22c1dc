#pragma once

#include "core/compile/scopes.hpp"
#include "core/program/lower.hpp"

#include <optional>
#include <vector>

namespace motes::detail {

/// Makes the emitter's styles. Its attributes have their sizes.
[[nodiscard]] std::optional<Fault> compile_styles(const EmitterSource& source,
                                                  EmitterProgram& emitter);

/// What one program of drawing writes and gives.
struct TracedDrawing {
    std::size_t index = 0; ///< As `Style::index`.
    Drawing DrawPrograms::* part = &DrawPrograms::draw;
    std::vector<Real> results{};
    std::vector<Write> writes{};
};

/// The programs of the emitter's styles, or of those `with_motion`, for the particle as it is
/// stored or a span ahead.
[[nodiscard]] std::vector<TracedDrawing> trace_drawings(Trace& trace, const EmitterProgram& emitter,
                                                        const ParticleState& stored, bool ahead,
                                                        bool with_motion);

} // namespace motes::detail
