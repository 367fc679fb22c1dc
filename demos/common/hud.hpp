#pragma once

#include "common/game.hpp"

#include <initializer_list>
#include <string_view>

// The look that the demos' overlays share. They are laid out for a screen of 1280 by 720.
namespace demos::hud {

inline constexpr Color white = rgb(0xf4f7fb);
inline constexpr Color grey = rgb(0xb4c0d4);
inline constexpr Color shade = rgb(0x0a0f1c, 0.72F);
inline constexpr Color good = rgb(0x7dffb0);
inline constexpr Color bad = rgb(0xff6b6b);

/// The places of `gauge` along the top.
inline constexpr Vec2 top_left{-540, 310};
inline constexpr Vec2 top_right{540, 310};
inline constexpr Vec2 gauge_step{172, 0};

/// A figure under its name.
void gauge(Overlay& overlay, Vec2 at, std::string_view name, std::string_view figure,
           Color color = white);

/// Full for a share of 1.
void bar(Overlay& overlay, Vec2 at, Vec2 size, float share, Color color);

struct Control {
    std::string_view keys;
    std::string_view action;
};

/// A row along the bottom, which ends with Esc.
void controls(Overlay& overlay, std::initializer_list<Control> list);

/// The card that begins or ends a round.
void card(Overlay& overlay, std::string_view title, Color color, std::string_view detail,
          std::string_view prompt);

/// The game's name and its aim, which fade out after the first seconds.
void intro(Overlay& overlay, float seconds, std::string_view title, Color color,
           std::string_view aim);

} // namespace demos::hud
