#pragma once

#include "graphics/gpu/device.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// The tallies of one instance's emitters, and what the processor knows of them without waiting:
/// those of the latest report to arrive, and the births that it has asked for since.
class CounterReadback {
public:
    Status open(Device& device, std::span<const Tally> tallies);

    [[nodiscard]] const Gpu::Buffer* buffer() const { return tallies_.get(); }
    [[nodiscard]] const Tally& known(std::size_t emitter) const { return known_[emitter]; }
    [[nodiscard]] std::uint64_t asked_since(std::size_t emitter) const {
        return asked_[emitter] - asked_then_[emitter];
    }

    /// Notes births that an emitter's own schedule has asked for.
    void ask(std::size_t emitter, std::uint64_t births) { asked_[emitter] += births; }

    /// Ends a step, and sends for a report unless too many are on their way.
    void close_step(Device& device);

    /// Reads the reports that have arrived. It waits only if what it knows is `max_late` steps
    /// old.
    void catch_up(Device& device, std::uint64_t max_late);

    /// Waits, and then knows the present.
    void wait(Device& device);

private:
    struct Report {
        DeviceArray tallies;
        std::vector<std::uint64_t> asked;
        std::uint64_t steps = 0;
    };

    void request_report(Device& device);

    DeviceArray tallies_;
    std::array<Report, 4> reports_; ///< A ring.
    std::size_t sent_ = 0;
    std::size_t read_ = 0;
    std::vector<Tally> known_;
    std::vector<std::uint64_t> asked_;
    std::vector<std::uint64_t> asked_then_;
    std::uint64_t steps_ = 0;
    std::uint64_t steps_then_ = 0;
};

} // namespace motes::detail
