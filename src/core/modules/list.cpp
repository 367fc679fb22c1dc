#include "core/modules/module.hpp"
#include "core/modules/shape.hpp"

// Each name stands for a file of this folder. The reference page lists them in this order.
#define MOTES_SHAPES(X)                                                                            \
    X(point)                                                                                       \
    X(line)                                                                                        \
    X(box) X(disc) X(ellipse) X(ring) X(sphere) X(hemisphere) X(torus) X(cone) X(mesh) X(image)

#define MOTES_MODULES(X)                                                                           \
    X(gravity)                                                                                     \
    X(force)                                                                                       \
    X(drag)                                                                                        \
    X(deceleration)                                                                                \
    X(thrust)                                                                                      \
    X(wind)                                                                                        \
    X(noise)                                                                                       \
    X(turbulence)                                                                                  \
    X(attractor)                                                                                   \
    X(vortex)                                                                                      \
    X(vector_field)                                                                                \
    X(velocity)                                                                                    \
    X(orbit)                                                                                       \
    X(path)                                                                                        \
    X(speed_modifier)                                                                              \
    X(steer)                                                                                       \
    X(speed_limit)                                                                                 \
    X(set)                                                                                         \
    X(share)                                                                                       \
    X(kill)                                                                                        \
    X(collide)                                                                                     \
    X(contacts)                                                                                    \
    X(callback)

namespace motes::detail {

#define MOTES_DECLARE_SHAPE(name)                                                                  \
    namespace name##_shape {                                                                       \
        extern const ShapeType type;                                                               \
    }
#define MOTES_DECLARE_MODULE(name)                                                                 \
    namespace name##_module {                                                                      \
        extern const ModuleType type;                                                              \
    }
#define MOTES_LIST_SHAPE(name) &name##_shape::type,
#define MOTES_LIST_MODULE(name) &name##_module::type,

MOTES_SHAPES(MOTES_DECLARE_SHAPE)
MOTES_MODULES(MOTES_DECLARE_MODULE)

std::span<const ShapeType* const> shape_types() {
    static constexpr const ShapeType* types[] = {MOTES_SHAPES(MOTES_LIST_SHAPE)};
    return types;
}

std::span<const ModuleType* const> module_types() {
    static constexpr const ModuleType* types[] = {MOTES_MODULES(MOTES_LIST_MODULE)};
    return types;
}

} // namespace motes::detail
