#include "graphics/scene/quad.hpp"

#include <motes/scene/canvas.hpp>

#include <algorithm>
#include <array>
#include <tuple>

namespace motes::scene {
namespace {

constexpr float skybox_side = 1000;
constexpr std::uint32_t skybox_columns = 3;
constexpr std::uint32_t skybox_rows = 2;

/// As it is seen from inside.
struct SkyFace {
    Vec3 out;
    Vec3 right;
    Vec3 up;
};

constexpr std::array<SkyFace, 6> sky_faces{{{{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                            {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                            {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                            {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                            {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
                                            {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}}};

Material material_for(const Surface& surface, const Model::Part& part) {
    const bool lit =
        !part.glows && (surface.shading == Shading::lambert || surface.shading == Shading::phong);
    Material material{.repeat = true,
                      .solid = surface.shading != Shading::sprite,
                      .clamp_u = true,
                      .clamp_v = true};
    material.lighting = material.fog = lit ? 1 : 0;
    if (lit && surface.shading == Shading::phong) {
        material.specular = surface.specular;
        material.shininess = surface.shininess;
    }
    return material;
}

Color multiply(Color a, Color b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

} // namespace

Picture Picture::cell(const Texture& grid, int index, int columns, int rows) {
    const int across = std::max(columns, 1);
    const float width = 1 / static_cast<float>(across);
    const float height = 1 / static_cast<float>(std::max(rows, 1));
    const int row = index / across;
    return {grid,
            {static_cast<float>(index % across) * width, static_cast<float>(row) * height, width,
             height}};
}

Image paint_skybox(std::uint32_t face_side, const std::function<Color(Vec3)>& color_toward) {
    Image image{face_side * skybox_columns, face_side * skybox_rows};
    image.pixels.reserve(std::size_t{4} * image.width * image.height);
    const auto across_face = [face_side](std::uint32_t pixel) {
        return static_cast<float>(2 * (pixel % face_side) + 1) / static_cast<float>(face_side) - 1;
    };
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            const SkyFace& face = sky_faces.at(y / face_side * skybox_columns + x / face_side);
            const Color color = color_toward(
                normalize(face.out + face.right * across_face(x) - face.up * across_face(y)));
            for (const float part : {color.r, color.g, color.b, color.a})
                image.pixels.push_back(
                    static_cast<std::uint8_t>(part > 0 ? std::min(part * 256, 255.0F) : 0));
        }
    }
    return image;
}

void Canvas::start(const Camera& camera) {
    camera_ = camera;
    for (Pass* pass : {&sky_, &solid_, &blended_}) {
        pass->items.clear();
        pass->batcher.start(camera);
    }
}

void Canvas::sprite(const Picture& picture, Vec3 at, const SpriteStyle& style) {
    Sprite record = detail::quad_facing(camera_, at, style.size, radians(style.degrees));
    record.color = pack_color(style.color);
    record.frame = picture.frame;
    const Batch batch{.texture = picture.texture, .blend = style.blend, .layout = Layout::sprite};
    blended_.items.push_back({batch, record, style.layer, depth_of(at)});
}

void Canvas::model(const Model& model, const Transform& transform, const Surface& surface) {
    const Vec3 right = rotate(transform.rotation, {transform.scale, 0, 0});
    const Vec3 up = rotate(transform.rotation, {0, transform.scale, 0});
    const Vec3 front = rotate(transform.rotation, {0, 0, transform.scale});
    for (const Model::Part& part : model.parts) {
        const Batch batch{.texture = part.texture,
                          .layout = Layout::mesh,
                          .material = material_for(surface, part),
                          .mesh = &part.mesh};
        const Sprite record{transform.position, right * part.size, up * part.size,
                            front * part.size, pack_color(multiply(part.color, surface.color))};
        if (batch.material.solid) {
            solid_.items.push_back({batch, record});
        } else {
            blended_.items.push_back({batch, record, -1, depth_of(transform.position)});
        }
    }
}

void Canvas::skybox(const Texture& faces, const Transform& transform) {
    const float side = skybox_side * transform.scale;
    for (int index = 0; const SkyFace& face : sky_faces) {
        const Sprite record{.position = place(transform, face.out * (skybox_side / 2)),
                            .right = rotate(transform.rotation, face.right * side),
                            .up = rotate(transform.rotation, face.up * side),
                            .color = pack_color({}),
                            .frame =
                                Picture::cell(faces, index++, skybox_columns, skybox_rows).frame};
        sky_.items.push_back({{.texture = &faces, .layout = Layout::sprite}, record, 0, side});
    }
}

Canvas::Lists Canvas::finish(const DrawList& particles) {
    Lists lists{finish(sky_, {}), finish(solid_, {}), finish(blended_, particles)};
    lists.solid.lights = lists.blended.lights = particles.lights;
    return lists;
}

float Canvas::depth_of(Vec3 point) const {
    return -dot(point, {camera_.view[2], camera_.view[6], camera_.view[10]});
}

DrawList Canvas::finish(Pass& pass, const DrawList& particles) {
    std::size_t order = 0;
    for (Item& item : pass.items) {
        item.order = order++;
        if (std::isnan(item.distance)) item.distance = 0; // It would leave the rest unsorted.
    }
    std::ranges::sort(pass.items, {}, [](const Item& item) {
        const Batch& style = item.style;
        return std::tuple(item.layer, -item.distance, style.mesh != nullptr ? style.mesh->id : 0,
                          style.texture->id, style.blend.source, style.blend.destination,
                          style.material.lighting, style.material.specular, item.order);
    });
    const auto above = std::ranges::lower_bound(pass.items, 0, {}, &Item::layer);
    for (const Item& item : std::span(pass.items.begin(), above))
        pass.batcher.add(item.style, item.record);
    pass.batcher.add(particles);
    for (const Item& item : std::span(above, pass.items.end()))
        pass.batcher.add(item.style, item.record);
    return pass.batcher.finish();
}

} // namespace motes::scene
