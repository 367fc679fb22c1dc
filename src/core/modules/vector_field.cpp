#include "core/modules/center.hpp"
#include "core/modules/shape.hpp"

#include <algorithm>

// The table's first three rows are the field's resolution, its middle and its size. Each other row
// is a vector. All are along the file's axes.
namespace motes::detail::vector_field_module {
namespace {

constexpr std::array<std::string_view, 2> modes{"force", "velocity"};
constexpr std::array<std::string_view, 4> conventions{"y_up", "z_up", "y_up_left_handed",
                                                      "z_up_left_handed"};

constexpr Field file{.name = "file",
                     .type = FieldType::name,
                     .required = true,
                     .help = "The path of an `.fga` file from the effect's "
                             "folder, or `builtin:convection`: a flow that rises in the middle of "
                             "a cube 2 wide, and sinks round that."};
constexpr Field mode{.name = "mode",
                     .type = FieldType::word,
                     .words = modes,
                     .help = "As a `force`, the vectors are accelerations. As a `velocity`, they "
                             "carry particles, on top of their own."};
constexpr Field strength{.name = "strength", .initial = {1}, .help = "Multiplies the vectors."};
constexpr Field position{.name = "position",
                         .type = FieldType::vector,
                         .unit = "units",
                         .help = "Moves the field, from the `anchor`."};
constexpr Field size{.name = "size",
                     .type = FieldType::vector,
                     .min = 0,
                     .unit = "units",
                     .help = "Stretches the field over a box of this size round its `position`. "
                             "Along an axis where it is 0, the file's own bounds hold."};
constexpr Field tile{
    .name = "tile",
    .type = FieldType::flag,
    .help = "The field repeats without end. Otherwise it does nothing outside its bounds."};
constexpr Field axes{
    .name = "axes",
    .type = FieldType::word,
    .words = conventions,
    .help = "The axes that the file uses. Unreal's are `z_up_left_handed`, and Blender's `z_up`."};
constexpr std::array table{&file, &mode, &strength, &position,
                           &size, &tile, &axes,     &center::anchor};

constexpr std::size_t header_rows = 3;

Result<std::vector<TableRow>> tabulate(std::string_view name, const ShapeFiles& files) {
    const Result<VectorField> field = files.vector_field(name);
    if (!field) return field.error();
    const auto [nx, ny, nz] = field->resolution;
    const auto [min, max] = field->bounds;
    std::vector<TableRow> rows{
        {static_cast<float>(nx), static_cast<float>(ny), static_cast<float>(nz)},
        {min.x / 2 + max.x / 2, min.y / 2 + max.y / 2, min.z / 2 + max.z / 2},
        {max.x - min.x, max.y - min.y, max.z - min.z}};
    rows.reserve(header_rows + field->vectors.size());
    for (const Vec3 vector : field->vectors) rows.push_back({vector.x, vector.y, vector.z});
    return rows;
}

/// Which of the file's axes lies along one of the effect's.
struct FileAxis {
    std::size_t index;
    float sign;
};

std::array<FileAxis, 3> file_axes(const Settings& settings) {
    const std::string_view word = settings.text(axes);
    if (word == "z_up") return {{{0, 1}, {2, 1}, {1, -1}}};
    if (word == "z_up_left_handed") return {{{0, 1}, {2, 1}, {1, 1}}};
    return {{{0, 1}, {1, 1}, {2, word == "y_up" ? 1.0F : -1.0F}}};
}

/// Where a point is along one of the file's axes.
struct Between {
    std::array<Real, 2> cells{}; ///< Whose middles lie round it.
    Real share{};                ///< Of the way from the first to the second.
};

/// `offset` is from the field's middle, as a share of its size.
Between locate(Real offset, float cells, bool tiles) {
    if (cells == 1) return {};
    Real share = offset + 0.5F;
    if (tiles) share = share - floor(share);
    const Real place = multiply_add(share, cells, -0.5F);
    const Real low = floor(place);
    const Real high = low + 1.0F;
    const float last = cells - 1;
    if (!tiles) return {{max(low, 0.0F), min(high, last)}, place - low};
    return {{if_less(low, 0.0F, last, low), if_less(high, cells, high, 0.0F)}, place - low};
}

Vector mixed(const Vector& a, const Vector& b, Real share) {
    return {mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share)};
}

Parts interpolate(const Settings& settings, const std::array<Between, 3>& at) {
    const TableRow cells = settings.constant_row(0);
    const auto along_x = [&](Real y, Real z) {
        const Real line =
            multiply_add(multiply_add(z, cells[1], y), cells[0], static_cast<float>(header_rows));
        const auto vector = [&](Real x) {
            const std::array<Real, 4> row = settings.row(line + x);
            return Vector{row[0], row[1], row[2]};
        };
        const Vector first = vector(at[0].cells[0]);
        return mixed(first, vector(at[0].cells[1]), at[0].share);
    };
    const auto along_y = [&](Real z) {
        const Vector first = along_x(at[1].cells[0], z);
        return mixed(first, along_x(at[1].cells[1], z), at[1].share);
    };
    const Vector first = along_y(at[2].cells[0]);
    return mixed(first, along_y(at[2].cells[1]), at[2].share);
}

/// The field's vector at a point, before `strength`. Both are in the emitter's space. A 2D effect
/// has the slice through the field's middle.
Vector sample(const Step& step, const Settings& settings, const Vector& point) {
    const Frame& frame = center::anchor_frame(step, settings);
    const Vector in_frame = frame.inverse().offset(point - frame.origin);
    const Parts place = in_frame - settings.vector(position);
    const Parts wanted = settings.vector(size);
    const std::array<FileAxis, 3> along = file_axes(settings);

    std::array<Between, 3> at;
    Real furthest = 0.0F;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto [axis, sign] = along[i];
        const Real middle = if_less(0.0F, wanted.at[i], 0.0F, settings.constant_row(1)[axis]);
        const Real width =
            if_less(0.0F, wanted.at[i], wanted.at[i], settings.constant_row(2)[axis]);
        const Real offset = i == 2 && settings.flat()
                                ? Real(0)
                                : (place.at[i] * sign - middle) * inverse_or_zero(width);
        at[axis] = locate(offset, settings.constant_row(0)[axis], settings.flag(tile));
        furthest = max(furthest, abs(offset));
    }
    const Parts found = interpolate(settings, at);
    const auto part = [&](std::size_t i) { return found.at[along[i].index] * along[i].sign; };
    const Vector vector{part(0), part(1), settings.flat() ? Real(0) : part(2)};
    return frame.offset(settings.flag(tile) ? vector : if_less(0.5F, furthest, Vector{}, vector));
}

Vector velocity(const Step& step, const Settings& settings) {
    const Real scale = settings.number(strength);
    return sample(step, settings, step.particle.position()) * scale;
}

void push(Step& step, const Settings& settings) {
    step.accelerate(velocity(step, settings));
}

/// The midpoint method, since Euler's would make every eddy spiral outward.
void carry(Step& step, const Settings& settings) {
    const Real before = settings.in(*step.before).number(strength);
    const Real reach = mix(before, settings.number(strength), 0.5F) * step.dt;
    const Vector from = step.unmoved->position();
    const Vector to = step.particle.position();
    const Vector guess = multiply_add(sample(step, settings, from), reach, to);
    const Vector halfway = sample(step, settings, mixed(from, guess, 0.5F));
    step.particle.set(slot::position, multiply_add(halfway, reach, to));
}

constexpr Kind kind{
    "vector_field",
    "Pushes or carries particles by a grid of vectors, such as a fluid simulation gives.", table};
constexpr ModuleType carrying_type{.kind = kind,
                                   .stage = Stage::displace,
                                   .body = carry,
                                   .velocity = velocity,
                                   .tabulate = tabulate};

const ModuleType* variant(std::span<const NamedValue> settings) {
    const bool carries = std::ranges::count(settings, NamedValue{"mode", "velocity"}) != 0;
    return carries ? &carrying_type : nullptr;
}

} // namespace

extern const ModuleType type{
    .kind = kind, .stage = Stage::force, .body = push, .variant = variant, .tabulate = tabulate};

} // namespace motes::detail::vector_field_module
