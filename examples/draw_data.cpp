// Takes only the draw data, as an engine with a renderer of its own does. This renderer's pixels
// are characters. It links motes::core alone.
//
//     example-draw_data [PRESET]
#include <motes/motes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <string>
#include <string_view>

namespace {

constexpr int columns = 72;
constexpr int rows = 24;

/// Adds up the light of particles, seen along -z. A character is twice as high as it is wide.
class TextRenderer {
public:
    explicit TextRenderer(const motes::Bounds& view)
        : cell_(
              std::max((view.max.x - view.min.x) / columns, (view.max.y - view.min.y) / rows / 2)),
          left_((view.min.x + view.max.x - cell_ * columns) / 2), top_(view.max.y) {}

    void draw(const motes::DrawList& list) {
        for (const motes::Batch& batch : list.batches) {
            if (batch.material.distortion > 0) continue;
            // A real renderer binds batch.texture, sets batch.blend and uploads batch.data here.
            for (const motes::Billboard& billboard : batch.billboards()) add(billboard);
            for (const motes::Sprite& sprite : batch.sprites()) add(sprite);
            for (const motes::RibbonVertex& vertex : batch.ribbon_vertices()) add(vertex);
        }
    }

    void print() const {
        constexpr std::string_view shades = " .:-=+*#%@";
        float brightest = 1e-6F;
        for (const auto& row : light_) brightest = std::max(brightest, std::ranges::max(row));
        for (const auto& row : light_) {
            for (const float light : row)
                std::cout << shades[std::lround(std::sqrt(light / brightest) * 9)];
            std::cout << '\n';
        }
    }

private:
    void add(const motes::Billboard& billboard) {
        add_blob(billboard.position, billboard.width, motes::unpack_color(billboard));
    }

    void add(const motes::Sprite& sprite) {
        const float width = std::hypot(sprite.right.x, sprite.right.y, sprite.right.z);
        add_blob(sprite.position, width, motes::unpack_color(sprite));
    }

    void add(const motes::RibbonVertex& vertex) {
        add_blob(vertex.position, motes::unpack_half(vertex.width), motes::unpack_color(vertex));
    }

    /// It is round, and no smaller than a character.
    void add_blob(motes::Vec3 at, float width, const std::array<float, 4>& color) {
        const float radius = std::max(width / 2, cell_);
        const float light = (color[0] + color[1] + color[2]) * width / radius;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const float x = left_ + (static_cast<float>(column) + 0.5F) * cell_;
                const float y = top_ - (static_cast<float>(row) + 0.5F) * 2 * cell_;
                const float away = std::hypot(x - at.x, y - at.y);
                if (away < radius) light_[row][column] += light * (1 - away / radius);
            }
        }
    }

    float cell_; ///< A character's width, in world units.
    float left_;
    float top_;
    std::array<std::array<float, columns>, rows> light_{};
};

} // namespace

int main(int argc, char** argv) {
    const auto effect = motes::load_preset(argc > 1 ? argv[1] : "fountain");
    if (!effect) {
        std::cerr << effect.error().text() << '\n';
        return 1;
    }

    motes::World world;
    const motes::Instance instance = world.play(*effect, {.seed = 1});
    for (int frame = 0; frame < 90; ++frame) world.advance(1 / 60.0);

    TextRenderer renderer(world.bounds(instance).value_or(motes::Bounds{{-1, -1, 0}, {1, 1, 0}}));
    renderer.draw(world.draw_list(motes::Camera{}));
    renderer.print();
}
