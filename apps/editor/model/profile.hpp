#pragma once

#include "model/replay.hpp"

#include <optional>
#include <vector>

namespace motes::editor {

/// Each emitter's live count and cost at each frame, measured a little at a time. An emitter's cost
/// is that of playing it with the emitters that spawn it, less that of playing those alone.
class Profile {
public:
    struct Track {
        std::vector<float> live{};
        std::vector<float> microseconds{}; ///< For a step and its draw data.
    };

    /// Begins again. The old figures stay until new ones replace them, so that a plot holds still.
    void restart(ReplaySettings settings, Loaders loaders, int frames);

    /// Measures for about this long, and at least one frame. False once all is measured. Costs take
    /// far longer than counts, and are measured only if they are asked for.
    bool work(double budget_seconds, bool with_costs = true);

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] bool has_costs() const { return whole_ && emitter_ == tracks_.size(); }
    [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }

private:
    void count_frame();
    void time_frame();
    [[nodiscard]] std::optional<Replay> play_with_ancestors(bool with_emitter) const;

    std::optional<Replay> whole_;
    std::optional<Replay> with_;
    std::optional<Replay> without_;
    Loaders loaders_;
    int frames_ = 0;
    std::size_t emitter_ = 0; ///< The one that is being timed.
    std::vector<Track> tracks_;
};

} // namespace motes::editor
