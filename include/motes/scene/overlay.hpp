#pragma once

#include <motes/scene/assets.hpp>
#include <motes/scene/batcher.hpp>
#include <motes/scene/canvas.hpp>

#include <cstdint>
#include <string_view>

namespace motes::scene {

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
    float size = 18; ///< The height of a letter.
    Color color{};
    Align align = Align::center;
    float spacing = 0; ///< Added between letters, as a share of their height.
};

/// The width of a line of text on the screen.
[[nodiscard]] float text_width(std::string_view text, const TextStyle& style);

/// Takes what lies over the picture in one frame, from back to front, in the units of
/// `View::screen`. Text and panels share a texture, and so a draw call.
class Overlay {
public:
    /// Adds the font to the assets.
    explicit Overlay(Assets& assets);

    /// Empties the overlay. `earlier_calls` are the frame's draw calls before the overlay's.
    void start(Vec2 screen, std::size_t earlier_calls);

    /// Writes one line, with `at` at half of its height. The font has capitals, digits, common
    /// punctuation and the arrows ←↑→↓. Small letters are drawn as capitals, and other characters
    /// as '?'.
    void text(std::string_view line, Vec2 at, const TextStyle& style = {});

    /// Adds a filled rectangle with round corners.
    void panel(Vec2 middle, Vec2 size, Color color, float corner_radius = 10);

    /// Adds a picture. The style's layer is ignored.
    void sprite(const Picture& picture, Vec2 at, const SpriteStyle& style);

    [[nodiscard]] Vec2 screen() const { return screen_; }

    /// The draw calls of the whole frame, so far. Passes such as bloom are not counted.
    [[nodiscard]] std::size_t draw_calls() const { return earlier_calls_ + batcher_.size(); }

    /// The list of all that was added, for a camera that sees just the screen. Valid until the next
    /// `start`.
    [[nodiscard]] DrawList finish() { return batcher_.finish(); }

private:
    const Texture* font_;
    Vec2 screen_;
    std::size_t earlier_calls_ = 0;
    Batcher batcher_;
};

} // namespace motes::scene
