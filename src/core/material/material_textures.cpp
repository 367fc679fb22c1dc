#include "core/material/material_textures.hpp"

#include "core/program/hashing.hpp"

#include <motes/asset.hpp>
#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {

MaterialTextures::Interval MaterialTextures::interval_of(const Real& value, int depth) const {
    if (value.is_constant()) return {value.constant(), value.constant()};
    if (std::ranges::any_of(shares_, [&](const Real& share) { return share.same_as(value); }))
        return {0, 1};
    const std::optional<Real::Source> source = value.source();
    if (!source || depth == 0) return {};
    if (source->op == Op::ramp || source->op == Op::random) return {0, 1};
    if (source->inputs.size() < 2 || source->inputs.size() > 3) return {};

    const Interval a = interval_of(source->inputs[0], depth - 1);
    const Interval b = interval_of(source->inputs[1], depth - 1);
    const auto product = [&] {
        const auto [low, high] =
            std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        return Interval{std::max(low, -unbounded_end), std::min(high, unbounded_end)};
    };
    switch (source->op) {
    case Op::add: return {a.low + b.low, a.high + b.high};
    case Op::subtract: return {a.low - b.high, a.high - b.low};
    case Op::multiply: return product();
    case Op::divide: return b.low > 0 && a.low >= 0 ? Interval{0, a.high / b.low} : Interval{};
    case Op::min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::mix: {
        const Interval share = interval_of(source->inputs[2], depth - 1);
        if (share.low < 0 || share.high > 1) return {};
        return {std::min(a.low, b.low), std::max(a.high, b.high)};
    }
    default: return {};
    }
}

std::optional<std::string> MaterialTextures::sampler(std::string_view texture,
                                                     std::optional<Wrap> wrap, const Pair& at) {
    const auto is_clamped = [&](const Real& coordinate) {
        constexpr int depth = 6;
        const Interval range = interval_of(coordinate, depth);
        return !wrap && range.low >= 0 && range.high <= 1.0001F;
    };
    const std::string source = asset_source(texture, folder_);
    const CompiledMaterial::Slot wanted{{source, combine(source_id(source), "straight"), false},
                                        {.filter = filter_,
                                         .repeat = wrap != Wrap::clamp,
                                         .mirror = wrap == Wrap::mirror,
                                         .clamp_u = is_clamped(at[0]),
                                         .clamp_v = is_clamped(at[1])}};
    auto found = std::ranges::find_if(slots_, [&](const CompiledMaterial::Slot& slot) {
        return slot.texture.id == wanted.texture.id && slot.sampling == wanted.sampling;
    });
    if (found == slots_.end()) {
        if (slots_.size() == limits::material_textures) return std::nullopt;
        found = slots_.insert(found, wanted);
    }
    return fmt::format("image_{}", found - slots_.begin() + 1);
}

} // namespace motes::detail
