#include "program/float_mode.hpp"
#include "world/state.hpp"

#include <motes/draw_list.hpp>

#include <algorithm>
#include <bit>

namespace motes {
namespace {

float from_half(std::uint16_t half) {
    const std::uint32_t magnitude = half & 0x7fffU;
    const float value = magnitude < 0x400U
                            ? static_cast<float>(magnitude) * 0x1p-24F
                            : std::bit_cast<float>((magnitude << 13U) + ((127U - 15U) << 23U));
    return magnitude == half ? value : -value;
}

} // namespace

std::array<float, 4> unpack_halves(const std::array<std::uint16_t, 4>& halves) {
    std::array<float, 4> floats{};
    std::ranges::transform(halves, floats.begin(), from_half);
    return floats;
}

std::array<float, 4> unpack_color(const Billboard& billboard) {
    return unpack_halves(billboard.color);
}

DrawList World::draw_list(const Camera& camera) {
    return draw_list(camera, {});
}

DrawList World::draw_list(const Camera& camera, const DrawListOptions& options) {
    const detail::StandardFloatMode mode;
    if (state_->busy) return {};
    const State::Busy drawing(*state_);
    state_->roster.sweep();
    return state_->painter.paint(state_->roster.all(), detail::Sight(camera), options.cull,
                                 state_->remainder, state_->simulator);
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const detail::StandardFloatMode mode;
    const detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    const State::Busy measuring(*state_);
    return state_->painter.measure(*found, state_->remainder, state_->simulator);
}

} // namespace motes
