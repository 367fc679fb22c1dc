#include "graphics/gpu/counter_readback.hpp"

namespace motes::detail {

Status CounterReadback::open(Device& device, std::span<const Tally> tallies) {
    known_.assign(tallies.begin(), tallies.end());
    asked_.assign(tallies.size(), 0);
    asked_then_ = asked_;
    Status status = device.reserve(tallies_, tallies.size_bytes());
    for (Report& report : reports_) {
        if (status) status = device.reserve(report.tallies, tallies.size_bytes(), Gpu::Use::report);
    }
    if (status) device.gpu().write(*tallies_.buffer, std::as_bytes(tallies));
    return status;
}

void CounterReadback::close_step(Device& device) {
    ++steps_;
    if (sent_ - read_ < reports_.size()) request_report(device);
}

void CounterReadback::request_report(Device& device) {
    Report& report = reports_[sent_++ % reports_.size()];
    report.asked = asked_;
    report.steps = steps_;
    device.gpu().copy(*tallies_.buffer, *report.tallies.buffer, tallies_.bytes);
}

void CounterReadback::catch_up(Device& device, std::uint64_t max_late) {
    for (; read_ != sent_; ++read_) {
        const Report& report = reports_[read_ % reports_.size()];
        if (steps_ - steps_then_ < max_late && !device.gpu().has_arrived(*report.tallies.buffer))
            return;
        device.gpu().read(*report.tallies.buffer, std::as_writable_bytes(std::span(known_)));
        asked_then_ = report.asked;
        steps_then_ = report.steps;
    }
    // The last steps found no room for a report, and a paused instance takes no more.
    if (steps_then_ != steps_) request_report(device);
}

void CounterReadback::wait(Device& device) {
    if (steps_ == steps_then_) return;
    device.gpu().read(*tallies_.buffer, std::as_writable_bytes(std::span(known_)));
    asked_then_ = asked_;
    steps_then_ = steps_;
    read_ = sent_;
}

} // namespace motes::detail
