#pragma once

// The library motes::scene: enough of a game engine for small games. See docs/reference/scene.md.

#include <motes/scene/actor.hpp>
#include <motes/scene/app.hpp>
#include <motes/scene/assets.hpp>
#include <motes/scene/canvas.hpp>
#include <motes/scene/components.hpp>
#include <motes/scene/input.hpp>
#include <motes/scene/math.hpp>
#include <motes/scene/overlay.hpp>
#include <motes/scene/scene.hpp>
#include <motes/scene/stage.hpp>
#include <motes/scene/terrain.hpp>
#include <motes/scene/view.hpp>
