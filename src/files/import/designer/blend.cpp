#include "files/import/designer/blend.hpp"

#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <optional>

namespace motes::detail::designer {
namespace {

/// The factor that has this number in OpenGL.
std::optional<BlendFactor> factor_of(int code) {
    switch (code) {
    case 0: return BlendFactor::zero;
    case 1: return BlendFactor::one;
    case 768: return BlendFactor::source_color;
    case 769: return BlendFactor::one_minus_source_color;
    case 770: return BlendFactor::source_alpha;
    case 771: return BlendFactor::one_minus_source_alpha;
    case 772: return BlendFactor::destination_alpha;
    case 773: return BlendFactor::one_minus_destination_alpha;
    case 774: return BlendFactor::destination_color;
    case 775: return BlendFactor::one_minus_destination_color;
    case 776: return BlendFactor::source_alpha_saturate;
    default: return std::nullopt;
    }
}

BlendFactor read_factor(Keys& keys, std::string_view key, bool may_saturate) {
    if (!keys.has(key)) {
        keys.warn(key, fmt::format("{} is missing; it is read as 0, as in {}", quote(key),
                                   keys.runtime()));
    }
    const int code = keys.whole(key);
    const std::optional<BlendFactor> factor = factor_of(code);
    if (factor && (may_saturate || factor != BlendFactor::source_alpha_saturate)) return *factor;
    keys.warn(key, fmt::format("{} cannot be {}; it is read as 1", quote(key), code));
    return BlendFactor::one;
}

} // namespace

Blend read_factors(Keys& keys) {
    return {read_factor(keys, "blendFuncSource", true),
            read_factor(keys, "blendFuncDestination", false), false};
}

} // namespace motes::detail::designer
