#include "core/material/layer.hpp"

// Each name stands for a file of this folder. The reference page lists them in this order.
#define MOTES_LAYERS(X)                                                                            \
    X(mask)                                                                                        \
    X(dissolve)                                                                                    \
    X(flow)                                                                                        \
    X(gradient_map)                                                                                \
    X(fresnel)                                                                                     \
    X(emission)                                                                                    \
    X(normal_map)                                                                                  \
    X(six_way)                                                                                     \
    X(motion_vectors)

namespace motes::detail {

#define MOTES_DECLARE_LAYER(name)                                                                  \
    namespace name##_layer {                                                                       \
        extern const LayerType type;                                                               \
    }
#define MOTES_LIST_LAYER(name) &name##_layer::type,

MOTES_LAYERS(MOTES_DECLARE_LAYER)

std::span<const LayerType* const> layer_types() {
    static constexpr const LayerType* types[] = {MOTES_LAYERS(MOTES_LIST_LAYER)};
    return types;
}

} // namespace motes::detail
