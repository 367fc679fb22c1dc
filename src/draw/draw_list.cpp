#include "program/float_mode.hpp"
#include "world/state.hpp"

#include <motes/draw_list.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace motes {
namespace {

float from_half(std::uint16_t half) {
    const std::uint32_t magnitude = half & 0x7fffU;
    const float value = magnitude < 0x400U
                            ? static_cast<float>(magnitude) * 0x1p-24F
                            : std::bit_cast<float>((magnitude << 13U) + ((127U - 15U) << 23U));
    return magnitude == half ? value : -value;
}

void enclose(Bounds& box, const Billboard& billboard, SizeUnit unit) {
    constexpr double largest = std::numeric_limits<float>::max();
    const double w = billboard.width;
    const double h = billboard.height;
    const double reach = unit == SizeUnit::world ? std::sqrt(w * w + h * h) / 2 : 0;
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double middle = billboard.position.*axis;
        const auto low = static_cast<float>(std::max(middle - reach, -largest));
        const auto high = static_cast<float>(std::min(middle + reach, largest));
        box.min.*axis = std::min(box.min.*axis, low);
        box.max.*axis = std::max(box.max.*axis, high);
    }
}

} // namespace

std::array<float, 4> unpack_color(const Billboard& billboard) {
    std::array<float, 4> color{};
    std::ranges::transform(billboard.color, color.begin(), from_half);
    return color;
}

DrawList World::draw_list(const Camera& /*camera*/) {
    const detail::StandardFloatMode mode;
    if (state_->busy) return {};
    const State::Busy drawing(*state_);
    state_->roster.sweep();
    return state_->painter.paint(state_->roster.all(), state_->remainder, state_->simulator);
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const detail::StandardFloatMode mode;
    detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    const State::Busy measuring(*state_);
    constexpr float far = std::numeric_limits<float>::infinity();
    Bounds box{{far, far, far}, {-far, -far, -far}};
    const DrawList list = state_->measurer.paint({&found, 1}, state_->remainder, state_->simulator);
    for (const Batch& batch : list.batches) {
        for (const Billboard& billboard : batch.billboards()) {
            // A record that was not finite is all zeros, and no place of the particle.
            const bool blank = billboard.width == 0 && billboard.position == Vec3{};
            if (!blank) enclose(box, billboard, batch.size_unit);
        }
    }
    return box.min.x <= box.max.x ? std::optional(box) : std::nullopt;
}

} // namespace motes
