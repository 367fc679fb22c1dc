#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::line_shape {
namespace {

constexpr Field from{.name = "from",
                     .type = FieldType::vector,
                     .initial = {-0.5F, 0, 0},
                     .unit = "units",
                     .help = "One end."};
constexpr Field to{.name = "to",
                   .type = FieldType::vector,
                   .initial = {0.5F, 0, 0},
                   .unit = "units",
                   .help = "The other end."};
constexpr std::array table{&from,
                           &to,
                           &spacing::order,
                           &spacing::places,
                           &spacing::speed,
                           &placing::scale,
                           &placing::rotation};

ShapePoint sample(const Settings& settings) {
    const Vector start = settings.vector(from);
    const Vector span = settings.vector(to) - start;
    const Vector along = direction_or(span, {1.0F, 0.0F, 0.0F});
    const Real turn = settings.draw(1);
    const Vector side = Vector{-along.y, along.x, 0.0F} * if_less(turn, 0.5F, 1.0F, -1.0F);
    return {multiply_add(span, spacing::along(settings, 0.0F), start),
            settings.flat() ? side : lean(along, 1.0F, turn)};
}

} // namespace

extern const ShapeType type{
    {"line", "A straight segment. Outward is at right angles to it.", table}, sample};

} // namespace motes::detail::line_shape
