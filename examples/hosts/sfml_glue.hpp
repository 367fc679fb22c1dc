// motes in SFML: pixels, y down, and SFML's own drawing of triangles.
#pragma once

#include <motes/image.hpp>
#include <motes/world.hpp>

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <map>

inline motes::Result<motes::World> make_sfml_world(float pixels_per_meter) {
    return motes::World::create({.units_per_meter = pixels_per_meter, .axes = motes::Axes::y_down});
}

class SfmlParticles {
public:
    /// Draws the particles of some layers with the target's view. Returns the first error.
    motes::Status draw(motes::World& world, sf::RenderTarget& target,
                       const motes::DrawListOptions& layers = {}) {
        const sf::IntRect viewport = target.getViewport(target.getView());
        motes::Camera camera{.viewport = {viewport.width, viewport.height}};
        std::copy_n(target.getView().getTransform().getMatrix(), 16, camera.projection.begin());

        const motes::DrawList list = world.draw_list(camera, layers);
        motes::build_quads(list, camera, quads_);
        for (std::size_t i = 0; i < list.batches.size(); ++i) {
            const motes::Batch& batch = list.batches[i];
            const motes::Result<sf::Texture*> found = texture_of(*batch.texture);
            if (!found) return found.error();
            sf::Texture& texture = **found;
            texture.setRepeated(batch.material.repeat);
            texture.setSmooth(batch.material.filter == motes::Filter::linear);

            fill_triangles(quads_.ranges[i], sf::Vector2f(texture.getSize()));
            sf::RenderStates states(&texture);
            states.blendMode = {factor(batch.blend.source), factor(batch.blend.destination)};
            target.draw(triangles_, states);
        }
        return {};
    }

private:
    // SFML lacks the last factor, `source_alpha_saturate`.
    static sf::BlendMode::Factor factor(motes::BlendFactor own) {
        using enum sf::BlendMode::Factor;
        constexpr std::array factors{Zero,     One,
                                     SrcColor, OneMinusSrcColor,
                                     SrcAlpha, OneMinusSrcAlpha,
                                     DstAlpha, OneMinusDstAlpha,
                                     DstColor, OneMinusDstColor,
                                     SrcAlpha};
        return factors[static_cast<std::size_t>(own)];
    }

    void fill_triangles(motes::Quads::Range range, sf::Vector2f texture_size) {
        triangles_.resize(range.index_count);
        for (std::size_t i = 0; i < range.index_count; ++i) {
            const std::uint32_t index = quads_.indices[range.first_index + i];
            const motes::QuadVertex& vertex = quads_.vertices[index];
            const auto [red, green, blue, alpha] = quads_.colors[index];
            triangles_[i] = {{vertex.position.x, vertex.position.y},
                             {red, green, blue, alpha},
                             {vertex.u * texture_size.x, vertex.v * texture_size.y}};
        }
    }

    // The particles' colours are multiplied by their alpha, so the images must be too.
    motes::Result<sf::Texture*> texture_of(const motes::Texture& name) {
        if (const auto found = textures_.find(name.id); found != textures_.end())
            return &found->second;
        motes::Result<motes::Image> image = motes::load_texture(name.source);
        if (!image) return image.error();
        std::vector<std::uint8_t>& bytes = image->pixels;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            if (i % 4 != 3)
                bytes[i] = static_cast<std::uint8_t>((bytes[i] * bytes[i | 3] + 127) / 255);
        }
        sf::Texture& texture = textures_[name.id];
        texture.create(image->width, image->height);
        texture.update(bytes.data());
        texture.generateMipmap();
        return &texture;
    }

    motes::Quads quads_;
    sf::VertexArray triangles_{sf::Triangles};
    std::map<std::uint64_t, sf::Texture> textures_;
};
