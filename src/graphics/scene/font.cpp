#include "graphics/scene/font.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace motes::scene::detail {
namespace {

/// A glyph is strokes of a round pen, with commas between them. A stroke is points, each an x and a
/// y digit, on a grid that is 8 high. An 'r' after a point rounds that corner.
struct Strokes {
    std::string_view character;
    std::string_view path;
};

constexpr auto alphabet = std::to_array<Strokes>({
    // clang-format off
    {"?", "07 08r 58r 55r 24 23,20"},      {" ", ""},
    {"A", "00 08r 68r 60,03 63"},          {"B", "00 08 68r 64r 04,44 64r 60r 00"},
    {"C", "68 08r 00r 60"},                {"D", "00 08 68r 60r 00"},
    {"E", "58 08 00 50,04 44"},            {"F", "58 08 00,04 44"},
    {"G", "58 08r 00r 60r 64 34"},         {"H", "00 08,60 68,04 64"},
    {"I", "00 08"},                        {"J", "58 50r 00r 02"},
    {"K", "00 08,68 24 60,04 24"},         {"L", "08 00 50"},
    {"M", "00 08 43 88 80"},               {"N", "00 08 60 68"},
    {"O", "30 00r 08r 68r 60r 30"},        {"P", "00 08 68r 63r 03"},
    {"Q", "30 00r 08r 68r 60r 30,43 70"},  {"R", "00 08 68r 63r 03,33 60"},
    {"S", "58 08r 04r 64r 60r 00"},        {"T", "08 68,38 30"},
    {"U", "08 00r 60r 68"},                {"V", "08 30 68"},
    {"W", "08 20 46 60 88"},               {"X", "00 68,08 60"},
    {"Y", "08 34 68,34 30"},               {"Z", "08 68 00 60"},
    {"0", "04 08r 58r 50r 00r 04"},        {"1", "16 38 30,10 50"},
    {"2", "08 58r 54r 04r 00 50"},         {"3", "08 58r 54r 14,34 54r 50r 00"},
    {"4", "18 03 53,46 40"},               {"5", "58 08 05 55r 50r 00"},
    {"6", "48 08r 00r 50r 55r 05"},        {"7", "08 58 20"},
    {"8", "24 04r 08r 58r 54r 24,24 04r 00r 50r 54r 24"},
    {"9", "10 50r 58r 08r 03r 53"},        {"!", "08 03,00"},
    {".", "00"},                           {",", "12 00"},
    {":", "01,06"},                        {";", "12 00,16"},
    {"'", "08 06"},                        {"\"", "08 06,28 26"},
    {"-", "04 44"},                        {"+", "04 44,22 26"},
    {"=", "05 45,02 42"},                  {"/", "00 48"},
    {"(", "28 08r 00r 20"},                {")", "08 28r 20r 00"},
    {"[", "28 08 00 20"},                  {"]", "08 28 20 00"},
    {"<", "47 04 41"},                     {">", "07 44 01"},
    {"%", "00 68,07,61"},                  {"*", "24 28,07 45,05 47"},
    {"#", "10 28,40 58,02 62,06 66"},      {"_", "00 60"},
    {"←", "74 04,37 04 31"},               {"→", "04 74,47 74 41"},
    {"↑", "30 38,05 38 65"},               {"↓", "38 30,03 30 63"},
    // clang-format on
});

constexpr std::size_t font_columns = 8;
constexpr std::size_t disc_cell = font_columns * font_columns - 1;
static_assert(alphabet.size() <= disc_cell);

constexpr std::size_t cell_pixels = 128;
constexpr float disc_pixels = 96;

// In squares of the grid.
constexpr float pen_radius = 0.68F;
constexpr float corner_radius = 2.6F;
constexpr float letter_height = 8 + 2 * pen_radius;
constexpr float letter_gap = 2 * pen_radius + 1.5F;
constexpr float narrowing = 0.92F;
constexpr float grid_pixels = cell_pixels / (glyph_cell * letter_height);

using Line = std::array<glm::vec2, 2>;

TextureRect cell_frame(std::size_t cell) {
    constexpr float side = 1.0F / font_columns;
    const std::size_t row = cell / font_columns;
    return {static_cast<float>(cell % font_columns) * side, static_cast<float>(row) * side, side,
            side};
}

float width_of(std::string_view path) {
    char widest = path.empty() ? '2' : '0';
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (i == 0 || path[i - 1] == ' ' || path[i - 1] == ',') widest = std::max(widest, path[i]);
    }
    return static_cast<float>(widest - '0') * narrowing;
}

glm::vec2 point_at(std::string_view path, std::size_t i) {
    return {static_cast<float>(path[i] - '0') * narrowing, static_cast<float>(path[i + 1] - '0')};
}

/// Where the curve of a corner meets the straight line to its neighbour.
glm::vec2 end_of_curve(glm::vec2 corner, glm::vec2 neighbour) {
    return glm::mix(corner, neighbour,
                    std::min(corner_radius / glm::distance(corner, neighbour), 0.5F));
}

std::vector<Line> lines_of(std::string_view path) {
    std::vector<Line> lines;
    glm::vec2 pen{};
    glm::vec2 last_point{};
    const auto draw_to = [&](glm::vec2 to) {
        lines.push_back({pen, to});
        pen = to;
    };
    for (std::size_t i = 0; i < path.size(); i += 3) {
        const glm::vec2 point = point_at(path, i);
        if (i == 0 || path[i - 1] == ',') pen = point;
        if (path.substr(i + 2).starts_with('r')) {
            const glm::vec2 from = end_of_curve(point, last_point);
            const glm::vec2 to = end_of_curve(point, point_at(path, ++i + 3));
            for (int eighths = 0; eighths <= 8; ++eighths) {
                const float t = static_cast<float>(eighths) / 8;
                draw_to(glm::mix(glm::mix(from, point, t), glm::mix(point, to, t), t));
            }
        } else {
            draw_to(point);
        }
        last_point = point;
    }
    return lines;
}

/// Draws a line with round ends. Lengths are in pixels from the cell's middle, with +y up.
void paint_line(Image& image, std::size_t cell, const Line& line, float radius) {
    constexpr float middle = cell_pixels / 2.0F - 0.5F;
    const glm::vec2 from = glm::vec2(line[0].x, -line[0].y) + middle;
    const glm::vec2 to = glm::vec2(line[1].x, -line[1].y) + middle;
    const glm::uvec2 first(glm::min(from, to) - radius - 1.0F);
    const glm::uvec2 last(glm::max(from, to) + radius + 1.0F);
    const std::size_t corner =
        (cell / font_columns * image.width + cell % font_columns) * cell_pixels;
    const glm::vec2 way = to - from;
    for (std::size_t y = first.y; y <= last.y; ++y) {
        for (std::size_t x = first.x; x <= last.x; ++x) {
            const glm::vec2 at = glm::vec2(x, y) - from;
            const float along =
                glm::clamp(glm::dot(at, way) / (glm::dot(way, way) + 1e-6F), 0.0F, 1.0F);
            const float cover =
                glm::clamp(radius + 0.5F - glm::distance(at, way * along), 0.0F, 1.0F);
            std::uint8_t& alpha = image.pixels[4 * (corner + y * image.width + x) + 3];
            alpha = std::max(alpha, static_cast<std::uint8_t>(cover * 255));
        }
    }
}

} // namespace

Glyph take_glyph(std::string_view& text) {
    std::size_t bytes = 1;
    while (bytes < text.size() && (text[bytes] & 0xc0) == 0x80) ++bytes;
    std::string_view character = text.substr(0, bytes);
    text.remove_prefix(bytes);
    const char capital = static_cast<char>(character[0] - 'a' + 'A');
    if (character[0] >= 'a' && character[0] <= 'z') character = {&capital, 1};

    const auto* found = std::ranges::find(alphabet, character, &Strokes::character);
    const std::size_t cell = found == alphabet.end() ? 0 : found - alphabet.begin();
    return {cell_frame(cell), (width_of(alphabet.at(cell).path) + letter_gap) / letter_height};
}

TextureRect font_disc() {
    const TextureRect cell = cell_frame(disc_cell);
    const float side = cell.width * disc_pixels / cell_pixels;
    const float margin = (cell.width - side) / 2;
    return {cell.x + margin, cell.y + margin, side, side};
}

Image paint_font() {
    constexpr std::uint32_t side = font_columns * cell_pixels;
    Image image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)};
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 0;
    for (std::size_t cell = 0; cell < alphabet.size(); ++cell) {
        const std::string_view path = alphabet.at(cell).path;
        const glm::vec2 middle(width_of(path) / 2, 4);
        for (const auto& [from, to] : lines_of(path)) {
            paint_line(image, cell, {(from - middle) * grid_pixels, (to - middle) * grid_pixels},
                       pen_radius * grid_pixels);
        }
    }
    // The disc is a little larger than its square, so that a panel's sides are solid to their
    // edges.
    paint_line(image, disc_cell, {}, disc_pixels / 2 + 0.5F);
    return image;
}

} // namespace motes::scene::detail
