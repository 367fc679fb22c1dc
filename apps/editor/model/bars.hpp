#pragma once

#include "model/fields.hpp"

#include <cstdint>
#include <optional>

// When each emitter emits, as the timeline shows it and changes it. Times are the instance's
// seconds. A range counts by its earliest start and its latest end.
namespace motes::editor {

struct Bar {
    struct Burst {
        double time = 0;
        double every = 0; ///< 0 if it does not repeat.
        double times = 1; ///< It may be infinite.
    };

    double start = 0;
    std::optional<double> duration{}; ///< Of one cycle.
    bool loops = false;
    bool flows = false; ///< It has a rate, by time or by distance.
    bool is_nested = false;
    std::vector<Burst> bursts{};
    double life = 0;

    /// Each is false where the file has an expression or a curve, which a drag would destroy.
    bool can_move = true;
    bool can_stretch = true;
    bool can_set_life = true;

    [[nodiscard]] bool emits() const { return flows || is_nested || !bursts.empty(); }
    [[nodiscard]] bool is_endless() const;

    /// Of emission in the first cycle. For one with no end, that of its first bursts.
    [[nodiscard]] double end() const;
};

[[nodiscard]] Bar bar_of(const EffectText& text, std::size_t emitter);

struct BarGrip {
    enum class Part : std::uint8_t {
        whole, ///< Sets `delay`.
        start, ///< Sets `delay` and `duration`, so that the end stays.
        end,   ///< Sets `duration`.
        life,  ///< Scales `start.life`.
        burst, ///< Sets its `time`.
    };

    Part part = Part::whole;
    std::size_t burst = 0;
};

/// Drags a part from one time to another. Numbers are rounded by `step`.
Status drag_bar(EffectText& text, std::size_t emitter, BarGrip grip, double from, double to,
                double step);

/// Adds one like the last, or else of ten particles.
Status add_burst(EffectText& text, std::size_t emitter, double time, double step);

} // namespace motes::editor
