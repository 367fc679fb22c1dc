#include "common/hud.hpp"

#include <vector>

namespace demos::hud {
namespace {

constexpr float title_cover = 0.97F; // Of the panel behind a title.

} // namespace

void gauge(Overlay& overlay, Vec2 at, std::string_view name, std::string_view figure, Color color) {
    overlay.panel(at, {160, 68}, shade, 14);
    overlay.text(name, at + Vec2{0, 18}, {.size = 12, .color = grey, .spacing = 0.15F});
    overlay.text(figure, at + Vec2{0, -10}, {.size = 24, .color = color});
}

void bar(Overlay& overlay, Vec2 at, Vec2 size, float share, Color color) {
    overlay.panel(at, size + Vec2{4, 4}, shade, size.y);
    overlay.panel(at + Vec2{(share - 1) * size.x / 2, 0}, {size.x * share, size.y}, color, size.y);
}

void controls(Overlay& overlay, std::initializer_list<Control> list) {
    constexpr TextStyle key_style{.size = 13, .color = rgb(0x101828)};
    constexpr TextStyle action_style{
        .size = 13, .color = white, .align = Align::left, .spacing = 0.05F};
    constexpr float y = -332;
    constexpr float padding = 8;
    constexpr float gap = 26;
    std::vector<Control> all(list);
    all.push_back({"Esc", "quit"});

    float width = -gap;
    for (const auto& [keys, action] : all)
        width += text_width(keys, key_style) + 3 * padding + text_width(action, action_style) + gap;
    overlay.panel({0, y}, {width + 28, 40}, shade, 14);

    float x = -width / 2;
    for (const auto& [keys, action] : all) {
        const float cap = text_width(keys, key_style) + 2 * padding;
        overlay.panel({x + cap / 2, y}, {cap, 24}, rgb(0xd8e0ee), 6);
        overlay.text(keys, {x + cap / 2, y}, key_style);
        overlay.text(action, {x + cap + padding, y}, action_style);
        x += cap + padding + text_width(action, action_style) + gap;
    }
}

void card(Overlay& overlay, std::string_view title, Color color, std::string_view detail,
          std::string_view prompt) {
    overlay.panel({0, 20}, {680, 250}, with_alpha(shade, title_cover), 24);
    overlay.text(title, {0, 80}, {.size = 52, .color = color, .spacing = 0.1F});
    overlay.text(detail, {0, 12}, {.size = 20, .color = white});
    overlay.panel({0, -24}, {120, 3}, color);
    overlay.text(prompt, {0, -62}, {.size = 16, .color = grey, .spacing = 0.08F});
}

void intro(Overlay& overlay, float seconds, std::string_view title, Color color,
           std::string_view aim) {
    const float alpha = 1 - smoothstep(2.5F, 3, seconds);
    if (alpha <= 0) return;
    const TextStyle aim_style{.size = 17, .color = with_alpha(white, alpha)};
    overlay.panel({0, 286}, {text_width(aim, aim_style) + 80, 116},
                  with_alpha(shade, title_cover * alpha), 20);
    overlay.text(title, {0, 304}, {.size = 40, .color = with_alpha(color, alpha), .spacing = 0.2F});
    overlay.text(aim, {0, 256}, aim_style);
}

} // namespace demos::hud
