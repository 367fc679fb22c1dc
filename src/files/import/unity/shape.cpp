#include "files/import/assets/meshes.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/unity/mesh.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace motes::detail::unity {
namespace {

constexpr double steepest_cone = 89;

/// The twelve edges of a unit cube, each as a triangle with no area.
MeshData cube_edges() {
    MeshData mesh;
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const auto side = [&](std::uint32_t bit) { return (corner & bit) != 0 ? 0.5F : -0.5F; };
        mesh.vertices.push_back({{side(1), side(2), side(4)}, {0, 1, 0}});
        for (const std::uint32_t bit : {1U, 2U, 4U}) {
            if ((corner & bit) == 0)
                mesh.indices.insert(mesh.indices.end(), {corner, corner | bit, corner});
        }
    }
    return mesh;
}

class ShapeConverter {
public:
    explicit ShapeConverter(System& system)
        : system_(system), module_(system.module("ShapeModule")), kind_(shape_kind_of(system)),
          shape_(system.emitter.shape), scale_(system.axes.shape_scale) {
        // An even scale goes into the lengths.
        if (tidy(scale_.x) == tidy(scale_.y) && tidy(scale_.x) == tidy(scale_.z))
            unit_ = std::exchange(scale_, {1, 1, 1}).x;
    }

    void convert() {
        set_form();
        if (shape_.type != "point") {
            put(shape_.settings, "scale", scale_.to_value(), {1, 1, 1});
            put(shape_.settings, "rotation", decompose(system_.axes.from_shape).degrees.to_value(),
                {0, 0, 0});
        }
        Start& start = system_.emitter.start;
        start.speed = system_.over_cycle(read_curve(system_.initial["startSpeed"], 5));
        if (start.speed != Value(0) || module_["alignToDirection"].flag()) set_direction();
        set_offset();
        if (!module_["m_Texture"].reference().is_null())
            system_.report(
                module_["m_Texture"], Topic::emission,
                "the shape's texture is not supported; it neither colours nor discards particles");
    }

private:
    [[nodiscard]] float radius() const {
        return tidy(std::abs(shape_number(module_["radius"], 1)) * unit_);
    }
    [[nodiscard]] double cone_angle() const {
        return std::clamp(module_["angle"].number(25), 0.0, 90.0);
    }

    void set_form() {
        switch (kind_) {
        case ShapeKind::sphere:
        case ShapeKind::sphere_shell: return set_round("sphere", kind_ == ShapeKind::sphere_shell);
        case ShapeKind::hemisphere:
        case ShapeKind::hemisphere_shell:
            return set_round("hemisphere", kind_ == ShapeKind::hemisphere_shell);
        case ShapeKind::circle:
        case ShapeKind::circle_edge: return set_round("disc", kind_ == ShapeKind::circle_edge);
        case ShapeKind::cone:
        case ShapeKind::cone_shell:
        case ShapeKind::cone_volume:
        case ShapeKind::cone_volume_shell: return set_cone();
        case ShapeKind::donut:
            set_round("torus", false);
            return put(shape_.settings, "tube_radius",
                       tidy(std::abs(module_["donutRadius"].number(0.2)) * unit_), 0.25F);
        case ShapeKind::box:
        case ShapeKind::box_shell:
        case ShapeKind::box_edges:
        case ShapeKind::rectangle: return set_box();
        case ShapeKind::edge: return set_edge();
        case ShapeKind::mesh:
        case ShapeKind::mesh_renderer:
        case ShapeKind::skinned_mesh_renderer: return set_mesh();
        case ShapeKind::sprite:
        case ShapeKind::sprite_renderer: return set_sprite();
        case ShapeKind::none: way_ = {0, 1, 0};
        }
    }

    /// `passes` are those of the whole way at a speed of 1.
    void set_order(const Node& node, double passes, bool is_closed) {
        constexpr std::array orders{"random", "loop", "ping_pong", "burst"};
        const auto mode =
            static_cast<std::size_t>(std::clamp<std::int64_t>(node["mode"].whole(), 0, 3));
        put(shape_.settings, "order", orders[mode], "random");
        const double spread = node["spread"].number();
        if (spread > 1e-6)
            put(shape_.settings, "places",
                std::max(std::floor(1 / spread + 1e-3), 1.0) + (is_closed ? 0 : 1));
        if (mode != 1 && mode != 2) return;
        const CurveRange speed = read_curve(node["speed"], 1);
        put(shape_.settings, "speed", tidy(speed.mean() * passes));
        if (!speed.is_constant())
            system_.report(node["speed"], Topic::emission,
                           "the births sweep the shape at the mean of their speed");
    }

    void set_round(std::string type, bool is_shell) {
        shape_.type = std::move(type);
        put(shape_.settings, "radius", radius(), shape_.type == "cone" ? 0 : 1);
        const float thickness =
            is_shell ? 0 : tidy(std::clamp(module_["radiusThickness"].number(1), 0.0, 1.0));
        put(shape_.settings, "surface", thickness == 0, false);
        if (thickness != 0) put(shape_.settings, "thickness", thickness, 1);
        // A sphere has had an arc since the module's version 6, and a cone since 4.
        const std::int64_t since = shape_.type.ends_with("sphere") ? 6
                                   : shape_.type == "cone"         ? 4
                                                                   : 0;
        if (module_["serializedVersion"].whole(since) < since) return;
        const double arc = std::clamp(shape_number(module_["arc"], 360), 0.0, 360.0);
        put(shape_.settings, "arc", tidy(arc), 360);
        set_order(module_["arc"], 360 / std::max(arc, 0.01), arc == 360);
    }

    void set_cone() {
        const bool is_flat = cone_angle() > steepest_cone;
        set_round(is_flat ? "disc" : "cone",
                  kind_ == ShapeKind::cone_shell || kind_ == ShapeKind::cone_volume_shell);
        if (!is_flat) put(shape_.settings, "angle", tidy(cone_angle()), 25);
        if (kind_ == ShapeKind::cone_volume || kind_ == ShapeKind::cone_volume_shell)
            offsets_.push_back(fmt::format("outward * random(0, {})",
                                           tidy(module_["length"].number(5) * unit_ * scale_.y)));
    }

    void set_box() {
        const Double3 old{module_["boxX"].number(1), module_["boxZ"].number(1),
                          module_["boxY"].number(1)};
        const Double3 size =
            std::exchange(scale_, {1, 1, 1}) * unit_ *
            Double3{std::abs(old.x), kind_ == ShapeKind::rectangle ? 0 : std::abs(old.y),
                    std::abs(old.z)};
        way_ = {0, 1, 0};
        const Double3 thickness = module_["boxThickness"].vec3();
        if ((kind_ == ShapeKind::box_shell || kind_ == ShapeKind::box_edges) &&
            thickness != Double3{})
            system_.report(module_["boxThickness"], Topic::emission,
                           "the box's thickness is not supported; its shell or edges are thin");
        if (kind_ == ShapeKind::box_edges) {
            if (size == Double3{}) return;
            shape_ = {"mesh", {{"file", embed_mesh(cube_edges(), "box_edges")}, {"from", "edges"}}};
            scale_ = size;
            return;
        }
        shape_.type = "box";
        put(shape_.settings, "size", size.to_value(), {1, 1, 1});
        put(shape_.settings, "surface", kind_ == ShapeKind::box_shell, false);
    }

    void set_edge() {
        const double reach = radius() * std::exchange(scale_, {1, 1, 1}).x;
        shape_ = {
            "line",
            {{"from", Double3{-reach, 0, 0}.to_value()}, {"to", Double3{reach, 0, 0}.to_value()}}};
        way_ = {0, 0, 1};
        set_order(module_["radius"],
                  0.5 / std::max(std::abs(shape_number(module_["radius"], 1)), 1e-4), false);
    }

    /// The reference in the module itself, or that of the renderer which it names.
    [[nodiscard]] const Node& source_of_form() const {
        const auto named = [&](std::string_view key) -> const Node& {
            return system_.hierarchy.settings_of(module_[key].reference());
        };
        if (kind_ == ShapeKind::mesh_renderer)
            return system_.hierarchy.sibling(named("m_MeshRenderer"),
                                             class_id::mesh_filter)["m_Mesh"];
        if (kind_ == ShapeKind::skinned_mesh_renderer)
            return named("m_SkinnedMeshRenderer")["m_Mesh"];
        if (kind_ == ShapeKind::sprite_renderer) return named("m_SpriteRenderer")["m_Sprite"];
        return module_[kind_ == ShapeKind::mesh ? "m_Mesh" : "m_Sprite"];
    }

    void leave_out(const Error& cause) {
        system_.report(module_["type"], Topic::emission,
                       "particles are born at a point, for want of the shape's mesh or sprite: " +
                           cause.text());
        way_ = {0, 0, -1};
    }

    void set_mesh() {
        const Result<Model> model = load_model(
            system_.assets, source_of_form().reference(), [&](const std::string& message) {
                system_.report(module_["type"], Topic::emission, message);
            });
        if (!model) return leave_out(model.error());
        constexpr std::array parts{"vertices", "edges", "triangles"};
        shape_ = {"mesh", {{"file", model->source()}}};
        put(shape_.settings, "from",
            parts[static_cast<std::size_t>(
                std::clamp<std::int64_t>(module_["placementMode"].whole(), 0, 2))],
            "triangles");
        put(shape_.settings, "color",
            module_["m_UseMeshColors"].flag() && !model->mesh.colors.empty(), false);
        scale_ = scale_ * (unit_ * std::abs(module_["m_MeshScale"].number(1)));
        if (const float offset = tidy(module_["m_MeshNormalOffset"].number() * unit_); offset != 0)
            offsets_.push_back(fmt::format("outward * {}", offset));
        if (kind_ != ShapeKind::mesh)
            system_.report(module_["type"], Topic::emission,
                           "a renderer's mesh emits at rest, from the system's own place");
        if (module_["m_UseMeshMaterialIndex"].flag())
            system_.report(module_["m_UseMeshMaterialIndex"], Topic::emission,
                           "the whole mesh emits, and not one material of it");
        if (module_["m_MeshSpawn"]["mode"].flag())
            system_.report(module_["m_MeshSpawn"], Topic::emission,
                           "the mesh's parts emit at random, and not in order");
    }

    void set_sprite() {
        const Reference reference = source_of_form().reference();
        const Result<Texture> picture =
            load_unity_texture(system_.assets, reference, Alpha::straight);
        const Result<Sprite> sprite =
            picture ? find_sprite(system_.assets, reference, picture->image) : picture.error();
        if (!sprite) return leave_out(sprite.error());
        const Result<FoundTexture> cut = sprite->rect == TextureRect{}
                                             ? picture->image
                                             : cut_out(system_.assets, reference, sprite->rect);
        if (!cut) return leave_out(cut.error());
        shape_ = {
            "image",
            {{"file", cut->texture}, {"size", tidy(sprite->width * unit_)}, {"threshold", 0.01F}}};
        way_ = {0, 0, -1};
        system_.report(module_["type"], Topic::emission,
                       "the sprite's visible pixels emit, in place of its mesh");
    }

    /// An even choice among the directions whose cosine with the shape's axis is at least this.
    std::string any_direction(double least_cosine) {
        const std::string rise = system_.attribute("rise", Value::range(tidy(least_cosine), 1));
        const std::string turn = system_.attribute("bearing", Value::range(0, 6.28319F));
        const auto& [x, y, z] = system_.axes.from_shape.axes;

        if (least_cosine == -1 || y.y > 0.99999)
            return fmt::format("vec3(sqrt(1 - {0} * {0}) * vec2(cos({1}), sin({1})), {0}).xzy",
                               rise, turn);
        return fmt::format("{2} * {0} + ({3} * cos({1}) + {4} * sin({1})) * sqrt(1 - {0} * {0})",
                           rise, turn, term(y), term(x), term(z));
    }

    void set_direction() {
        Start& start = system_.emitter.start;
        start.direction =
            way_ ? system_.axes.from_shape.offset(*way_).to_value() : Value("outward");
        const auto lean = [&](const std::string& toward, double share) {
            const std::string from = system_.at_birth(start.direction, {});
            start.direction =
                share >= 1 ? toward : fmt::format("mix({}, {}, {})", from, toward, tidy(share));
        };
        const double random =
            module_["randomDirectionAmount"].number(module_["randomDirection"].number());
        // A cone's base keeps its random directions within its angle.
        const bool is_narrow = kind_ == ShapeKind::cone || kind_ == ShapeKind::cone_shell;
        const double widest = is_narrow ? cone_angle() : 180;
        const double spherical = module_["sphericalDirectionAmount"].number();
        const bool is_radial =
            !way_ && shape_.type != "cone" && shape_.type != "torus" && shape_.type != "mesh";
        if (random >= 1 && spherical <= 0 && !module_["alignToDirection"].flag()) {
            start.direction =
                is_narrow ? system_.axes.from_shape.axes[1].to_value() : Value(0, 1, 0);
            start.spread = tidy(widest);
        } else if (random > 0) {
            lean(any_direction(std::cos(widest * one_degree)), random);
        }
        if (spherical > 0 && (!is_radial || random > 0)) lean("normalize(shape_point)", spherical);
    }

    void set_offset() {
        if (const float reach = tidy(module_["randomPositionAmount"].number() * unit_); reach > 0)
            offsets_.push_back(fmt::format("{} * {}", any_direction(-1), reach));
        Value& position = system_.emitter.start.position;
        position = system_.axes.shape_position.to_value();
        if (offsets_.empty()) return;
        std::string sum = position == Value(0, 0, 0) ? "" : term(position);
        for (const std::string& offset : offsets_) sum += (sum.empty() ? "" : " + ") + offset;
        position = sum;
    }

    System& system_;
    const Node& module_;
    ShapeKind kind_;
    Shape& shape_;
    Double3 scale_;
    double unit_ = 1;
    std::optional<Double3>
        way_; ///< In the shape's axes, for one whose particles do not go outward.
    std::vector<std::string> offsets_;
};

} // namespace

ShapeKind shape_kind_of(const System& system) {
    const Node& module = system.module("ShapeModule");
    const std::int64_t type = module["type"].whole(static_cast<std::int64_t>(ShapeKind::cone));
    return module && type >= 0 && type < static_cast<std::int64_t>(ShapeKind::none)
               ? static_cast<ShapeKind>(type)
               : ShapeKind::none;
}

void set_shape(System& system) {
    const Node& module = system.module("ShapeModule");
    if (module && shape_kind_of(system) == ShapeKind::none)
        system.report(module["type"], Topic::emission,
                      "this type of shape is not known; particles are born at a point");
    ShapeConverter(system).convert();
}

} // namespace motes::detail::unity
