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

/// Adds up the light of billboards, seen along -z. A character is twice as high as it is wide.
class TextRenderer {
public:
    explicit TextRenderer(const motes::Bounds& view)
        : cell_(
              std::max((view.max.x - view.min.x) / columns, (view.max.y - view.min.y) / rows / 2)),
          left_((view.min.x + view.max.x - cell_ * columns) / 2), top_(view.max.y) {}

    void draw(const motes::DrawList& list) {
        for (const motes::Batch& batch : list.batches) {
            // A real renderer binds batch.texture, sets batch.blend and uploads batch.data here.
            for (const motes::Billboard& billboard : batch.billboards()) add(billboard);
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
    /// Draws it as a round blob, no smaller than a character.
    void add(const motes::Billboard& billboard) {
        const auto [red, green, blue, alpha] = motes::unpack_color(billboard);
        const float radius = std::max(billboard.width / 2, cell_);
        const float light = (red + green + blue) * billboard.width / radius;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const float x = left_ + (static_cast<float>(column) + 0.5F) * cell_;
                const float y = top_ - (static_cast<float>(row) + 0.5F) * 2 * cell_;
                const float away = std::hypot(x - billboard.position.x, y - billboard.position.y);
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
