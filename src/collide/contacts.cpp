#include "collide/contacts.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>

namespace motes::detail {
namespace {

void touch(const Crowd& crowd, std::size_t axes, std::size_t a, std::size_t b) {
    std::array<float, 3> away{};
    for (std::size_t k = 0; k < axes; ++k) away[k] = crowd.position[k][a] - crowd.position[k][b];
    float distance = std::sqrt(away[0] * away[0] + away[1] * away[1] + away[2] * away[2]);
    const float depth = crowd.radius[a] + crowd.radius[b] - distance;
    if (!(depth > 0) || std::max(crowd.touches[a], crowd.touches[b]) >= limits::contacts) return;
    if (distance == 0) {
        const auto hash = [&](std::size_t i, std::size_t k) {
            const auto id = std::bit_cast<std::uint32_t>(crowd.id[i]);
            return static_cast<float>((id * 0x9E3779B1U * std::uint32_t(2 * k + 1)) >> 8U);
        };
        for (std::size_t k = 0; k < axes; ++k) away[k] = hash(a, k) - hash(b, k);
        distance = std::max(1.0F, std::hypot(away[0], away[1], away[2]));
    }
    for (std::size_t k = 0; k < axes; ++k) {
        crowd.push[k][a] += away[k] * depth / distance;
        crowd.push[k][b] -= away[k] * depth / distance;
    }
    ++crowd.touches[a];
    ++crowd.touches[b];
}

} // namespace

Contacts::Contacts(std::string_view /*simd*/) {}

bool Contacts::find(const Crowd& crowd) {
    const std::size_t axes = crowd.flat ? 2 : 3;
    try {
        order_.reserve(crowd.count);
    } catch (const std::bad_alloc&) {
        return false;
    }
    order_.clear();
    for (std::uint32_t i = 0; i < crowd.count; ++i) {
        bool sound = std::isfinite(crowd.radius[i]) && crowd.radius[i] >= 0;
        for (std::size_t k = 0; k < axes; ++k) {
            sound = sound && std::isfinite(crowd.position[k][i]);
            crowd.push[k][i] = 0;
        }
        crowd.touches[i] = 0;
        if (sound) order_.push_back(i);
    }
    const auto left = [&](std::uint32_t i) { return crowd.position[0][i] - crowd.radius[i]; };
    std::ranges::sort(order_, {}, [&](std::uint32_t i) { return std::pair(left(i), i); });
    for (auto a = order_.begin(); a != order_.end(); ++a) {
        const float right = crowd.position[0][*a] + crowd.radius[*a];
        for (auto b = a + 1; b != order_.end() && left(*b) <= right; ++b) {
            if (crowd.touches[*a] >= limits::contacts) break;
            touch(crowd, axes, *a, *b);
        }
    }
    return true;
}

} // namespace motes::detail
