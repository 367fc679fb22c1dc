#include "core/material/layer.hpp"

#include <algorithm>

namespace motes::detail {

Real channel_of(const Texel& texel, const Settings& settings) {
    const std::size_t part = part_index(settings.text(layer_fields::channel).front());
    if (settings.text(layer_fields::channel).size() == 1)
        return std::array{texel.color.x, texel.color.y, texel.color.z, texel.alpha}[part];
    return dot(texel.color, {0.2126F, 0.7152F, 0.0722F}) * texel.alpha;
}

Pair signed_pair(const Texel& texel) {
    const auto centred = [](Real part) { return multiply_add(part, 255.0F / 127, -128.0F / 127); };
    return {centred(texel.color.x), centred(texel.color.y)};
}

Vector unit_vector(const Vector& vector) {
    return vector * (1.0F / max(length(vector), 1e-18F));
}

const LayerType& layer_type(std::string_view name) {
    return **std::ranges::find(layer_types(), name,
                               [](const LayerType* type) { return type->kind.name; });
}

} // namespace motes::detail
