#pragma once

#include "support/effects.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string>

namespace motes::test {

/// Frames a second. 0 stands for uneven frames.
inline constexpr std::array host_rates{15, 30, 60, 144, 240, 0};

/// A game's loop round a world.
class Host {
public:
    explicit Host(int rate) : rate_(rate) {}

    /// Called before a frame with the time at its end, or after one.
    using Hook = std::function<void(double time)>;

    /// Runs frames up to a time; the last is cut short.
    void run_to(World& world, double end, const Hook& before = {}, const Hook& after = {}) {
        while (time_ < end - 1e-9) {
            const double dt = std::min(next_frame(), end - time_);
            time_ += dt;
            if (before) before(time_);
            world.advance(dt);
            if (after) after(time_);
        }
    }

private:
    double next_frame() {
        constexpr std::array uneven{0.003, 0.0412, 0.0167, 0.0009, 0.09, 0.0121, 0.025};
        return rate_ != 0 ? 1.0 / rate_ : uneven[frames_++ % uneven.size()];
    }

    int rate_;
    double time_ = 0;
    std::size_t frames_ = 0;
};

/// A test that runs once at each of `host_rates`.
class AtEachHostRate : public testing::TestWithParam<int> {
protected:
    void run_to(double end, const Host::Hook& before = {}, const Host::Hook& after = {}) {
        host.run_to(world, end, before, after);
    }

    World world;
    Host host{GetParam()};
};

inline std::string host_rate_name(const testing::TestParamInfo<int>& rate) {
    return rate.param == 0 ? "uneven" : std::to_string(rate.param).append("fps");
}

} // namespace motes::test

/// Declares a suite whose TEST_Ps run at each host rate.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define MOTES_AT_EACH_HOST_RATE(suite)                                                             \
    using suite = ::motes::test::AtEachHostRate;                                                   \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(::motes::test::host_rates),                \
                             ::motes::test::host_rate_name)
// NOLINTEND(bugprone-macro-parentheses)
