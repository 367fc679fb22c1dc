#include "core/modules/shape.hpp"

namespace motes::detail::point_shape {
namespace {

ShapePoint sample(const Settings& settings) {
    return {{}, any_direction(settings)};
}

} // namespace

extern const ShapeType type{{"point", "The instance's origin. Outward is every way."}, sample};

} // namespace motes::detail::point_shape
