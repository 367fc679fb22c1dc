#pragma once

#include "model/replay.hpp"

#include <motes/effect_text.hpp>

#include <optional>

namespace motes::editor {

/// Finds the length of timeline that suits an effect: a little past its end, or for one that goes
/// on, long enough to see it build up and repeat.
class LengthFinder {
public:
    /// Until it has found the new length, `frames` stays what it was.
    void restart(ReplaySettings settings, const EffectText& text);

    /// Plays ahead for about this long. False once the length is known.
    bool work(double budget_seconds);

    [[nodiscard]] int frames() const { return frames_; }

private:
    std::optional<Replay> replay_;
    double bars_end_ = 0;       ///< The last end of emission, in seconds.
    double endless_length_ = 0; ///< In seconds.
    int frames_ = 0;
};

} // namespace motes::editor
