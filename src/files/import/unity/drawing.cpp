#include "files/import/assets/meshes.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/unity/color.hpp"
#include "files/import/unity/mesh.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace motes::detail::unity {
namespace {

/// Moves the mesh by its pivot, which is in shares of its own width, height and depth.
void move_by_pivot(Model& model, Double3 pivot) {
    if (pivot == Double3{}) return;
    const auto shift = [&](float Vec3::* axis, double share) {
        const auto [low, high] = std::ranges::minmax(
            model.mesh.vertices, {}, [&](const MeshVertex& it) { return it.position.*axis; });
        const float way = tidy(share * (high.position.*axis - low.position.*axis));
        for (MeshVertex& vertex : model.mesh.vertices) vertex.position.*axis += way;
    };
    shift(&Vec3::x, pivot.x);
    shift(&Vec3::y, pivot.y);
    shift(&Vec3::z, -pivot.z);
    if (std::exchange(model.is_builtin, false))
        model.name = model.name.substr(model.name.find(':') + 1);
}

/// Gives the size at which it has its own units.
double set_mesh(const System& system, Draw& draw) {
    const Node& renderer = system.renderer;
    const auto warn = [&](const std::string& message) {
        system.report(renderer["m_Mesh"], Topic::looks, message);
    };
    Result<Model> model = render_mode_of(system) == RenderMode::mesh
                              ? load_model(system.assets, renderer["m_Mesh"].reference(), warn)
                              : quad_model();
    if (!model) {
        warn("a cube stands in for the mesh, which cannot be used: " + model.error().text());
        model = load_model(system.assets, {10202, std::string(32, '0')}, warn);
    }
    if (render_mode_of(system) == RenderMode::mesh && !renderer["m_Mesh1"].reference().is_null())
        warn("only the first of its meshes is drawn");
    move_by_pivot(*model, renderer["m_Pivot"].vec3());
    draw.type = DrawType::mesh;
    draw.mesh = model->source();
    return fitted_size(model->mesh);
}

/// The particle is at the leading end, and the texture's left is there.
void set_stretching(const System& system, Draw& draw) {
    const Node& renderer = system.renderer;
    double length = renderer["m_LengthScale"].number(2);
    double by_speed = renderer["m_VelocityScale"].number();
    if (length * by_speed < 0) {
        const double size =
            std::max(std::abs(read_curve(system.initial["startSize"], 1).mean()), 1e-3);
        length += std::exchange(by_speed, 0) *
                  std::abs(read_curve(system.initial["startSpeed"], 5).mean()) / size;
        system.report(
            renderer["m_VelocityScale"], Topic::looks,
            "scales of length and speed with opposite signs give the length at the start speed");
    }
    if (renderer["m_CameraVelocityScale"].number() != 0)
        system.report(renderer["m_CameraVelocityScale"], Topic::looks,
                      "the camera's motion does not stretch it");
    const bool is_reversed = length + by_speed < 0;
    const Double3 pivot = renderer["m_Pivot"].vec3();
    const double end = renderer["m_FreeformStretching"].flag() ? 0 : is_reversed ? -0.5 : 0.5;
    draw.facing = Facing::velocity;
    draw.front = is_reversed ? Front::right : Front::left;
    draw.height = tidy(std::abs(length));
    draw.stretch = tidy(std::abs(by_speed));
    draw.pivot = {tidy(-pivot.x), tidy(end - (length != 0 ? pivot.y / std::abs(length) : 0))};
}

void set_alignment(System& system, Draw& draw) {
    const bool is_mesh = draw.type == DrawType::mesh;
    const Alignment alignment = alignment_of(system);
    if (alignment == Alignment::velocity) {
        draw.facing = Facing::velocity;
    } else if (system.module("ShapeModule")["alignToDirection"].flag()) {
        Value& direction = system.emitter.start.direction;
        direction = system.attribute("heading", direction);
        draw.facing = Facing::flat;
        draw.axis = "-" + direction.text;
    } else if (alignment == Alignment::world || alignment == Alignment::local) {
        if (!is_mesh) draw.facing = Facing::fixed;
        if (alignment == Alignment::world && decompose(system.axes.from_world).degrees != Double3{})
            system.report(system.renderer["m_RenderAlignment"], Topic::looks,
                          "with an uneven scale, it is aligned to its object and not to the world");
    } else {
        if (is_mesh) draw.facing = Facing::camera;
        draw.allow_roll = system.renderer["m_AllowRoll"].flag(true);
    }
}

/// Sets the type and the facing, and gives what multiplies the size.
double set_form(System& system, Draw& draw) {
    const RenderMode mode = render_mode_of(system);
    const bool is_aligned = mode == RenderMode::billboard || mode == RenderMode::mesh;
    // Only a mesh can lie across its velocity.
    const bool is_mesh =
        mode == RenderMode::mesh || (is_aligned && alignment_of(system) == Alignment::velocity);
    const double units = is_mesh ? set_mesh(system, draw) : 1;
    const Double3 pivot = system.renderer["m_Pivot"].vec3();
    if (!is_mesh) draw.pivot = {tidy(-pivot.x), tidy(-pivot.y)};
    if (!is_mesh && pivot.z != 0)
        system.report(system.renderer["m_Pivot"], Topic::looks, "a billboard's pivot has no z");
    if (is_aligned) set_alignment(system, draw);
    if (mode == RenderMode::stretched) set_stretching(system, draw);
    if (is_aligned || mode == RenderMode::stretched) return units;
    draw.facing = mode == RenderMode::horizontal ? Facing::flat : Facing::axis;
    draw.axis = system.axes.from_world.axes[1].to_value();
    // In these two modes Unity takes the size for the quad's diagonal.
    return std::numbers::sqrt2 / 2;
}

/// Half a turn about the other axis shows a quad's mirror image.
void set_flips(const System& system, Draw& draw) {
    const Node& sheet = system.module("UVModule");
    const Double3 flip =
        system.renderer["m_Flip"].vec3({sheet["flipU"].number(), sheet["flipV"].number(), 0});
    if (flip.x <= 0 && flip.y <= 0) return;
    const auto half_turn = [](double share) {
        return share <= 0   ? Value(0)
               : share >= 1 ? Value(180)
                            : Value(fmt::format("random() < {} ? 180 : 0", tidy(share)));
    };
    if (draw.type == DrawType::mesh || draw.facing == Facing::velocity) {
        system.report(system.renderer["m_Flip"], Topic::looks,
                      "meshes and stretched particles are not flipped");
    } else {
        draw.angles = {half_turn(flip.y), half_turn(flip.x), 0};
    }
}

/// Unity's are shares of the picture, and ours pixels.
void set_screen_limits(System& system, Draw& draw) {
    constexpr double picture = 1920;
    constexpr double usual_most = 0.5;
    const double least = system.renderer["m_MinParticleSize"].number();
    const double most = system.renderer["m_MaxParticleSize"].number(usual_most);
    if (draw.type == DrawType::mesh || (least <= 0 && most >= usual_most)) return;
    if (render_mode_of(system) == RenderMode::stretched) {
        // They leave its length alone, and so `stretch` takes that over.
        const Value length =
            system.product(std::exchange(draw.height, 0), system.emitter.over_life.size, "growth");
        const std::string seconds =
            system.product(length, "size / max(speed, 0.001)", "growth").text;
        if (!seconds.empty())
            draw.stretch = draw.stretch == Value(0)
                               ? seconds
                               : fmt::format("{} + {}", seconds, draw.stretch.number);
    }
    if (least > 0) draw.min_pixels = tidy(least * picture);
    if (most < usual_most) draw.max_pixels = tidy(std::max(most * picture, 0.01));
    system.report(system.renderer["m_MaxParticleSize"], Topic::looks,
                  "its limits on screen are in pixels, as for a picture 1920 wide");
}

Surface set_particle(System& system, Draw& draw) {
    const double units = set_form(system, draw);
    const Surface surface = apply_material(system, 0, draw);
    if (draw.type == DrawType::mesh) {
        if (surface.culls_back) draw.cull = Cull::back;
        if (draw.blend == blend::alpha && !draw.solid) draw.solid = false;
    }
    set_size(system, draw, units);
    set_rotation(system, draw);
    set_flipbook(system, draw, surface);
    set_flips(system, draw);
    set_screen_limits(system, draw);
    set_wrap(surface, draw);
    add_custom_data(system, draw);
    const std::int64_t sorting = system.renderer["m_SortMode"].whole();
    draw.order = sorting == 2                   ? Order::newest_first
                 : sorting == 0 || sorting == 3 ? Order::oldest_first
                                                : Order::depth;
    return surface;
}

/// Nothing if it has no lights.
std::optional<Draw> light_of(System& system) {
    const Node& module = system.module("LightsModule");
    const Reference reference = module["light"].reference();
    const double ratio = module["ratio"].number();
    if (reference.is_null() || ratio <= 0) return std::nullopt;
    Node light = system.hierarchy.settings_of(reference);
    if (const Result<std::string> path = system.assets.path_of(reference)) {
        if (Result<Node> read = system.assets.object(*path, reference.id)) light = *std::move(read);
    }
    const CurveRange range = read_curve(module["rangeCurve"], 1)
                                 .within(0)
                                 .times(2 * std::abs(light["m_Range"].number(10)));
    Value width = system.product(
        range.to_value(), module["range"].flag(true) ? system.size_factor : without_size(system),
        "reach");
    if (ratio < 1)
        width = system.product(width, fmt::format("random() < {}", tidy(ratio)), "reach");
    system.report(
        module, Topic::looks,
        "its lights are points with the particles' colours, and their number is not limited");
    return Draw{.type = DrawType::light, .width = std::move(width)};
}

} // namespace

RenderMode render_mode_of(const System& system) {
    const std::int64_t mode = system.renderer["m_RenderMode"].whole();
    return mode >= 0 && mode <= static_cast<std::int64_t>(RenderMode::none)
               ? static_cast<RenderMode>(mode)
               : RenderMode::billboard;
}

Alignment alignment_of(const System& system) {
    // Until Unity 2017, a mesh had the axes of its simulation space.
    if (render_mode_of(system) == RenderMode::mesh &&
        system.renderer["serializedVersion"].whole() < 4)
        return system.emitter.space == Space::local ? Alignment::local : Alignment::world;
    return static_cast<Alignment>(
        std::clamp<std::int64_t>(system.renderer["m_RenderAlignment"].whole(), 0, 4));
}

void set_drawing(System& system) {
    const bool is_drawn =
        system.renderer && (system.forces_on || system.renderer["m_Enabled"].flag(true));
    Draw own;
    Draw strip;
    DrawSurface particle;
    DrawSurface trail;
    if (is_drawn && render_mode_of(system) != RenderMode::none) {
        particle = {&own, set_particle(system, own)};
    } else {
        Draw unseen;
        set_size(system, unseen, 1);
    }
    if (is_drawn && system.module("TrailModule")) trail = {&strip, set_trail(system, strip)};
    set_colors(system, particle, trail);

    std::vector<Draw> draws;
    if (trail.draw != nullptr) draws.push_back(std::move(strip));
    if (particle.draw != nullptr) draws.push_back(std::move(own));
    if (std::optional<Draw> light = light_of(system)) draws.push_back(*std::move(light));
    if (draws.size() > 2)
        system.report(system.module("LightsModule"), Topic::looks,
                      "its lights are left out, as it draws both particles and trails");
    system.emitter.draw = draws.empty() ? Draw{.type = DrawType::none} : std::move(draws[0]);
    if (draws.size() > 1) system.emitter.head = std::move(draws[1]);
}

} // namespace motes::detail::unity
