#include "modules/shape.hpp"

namespace motes::detail {
namespace {

ShapePoint sample(const Settings& settings) {
    return {{}, any_direction(settings)};
}

} // namespace

extern const ShapeType point_shape{{"point", "The instance's origin. Outward is every way."},
                                   sample};

} // namespace motes::detail
