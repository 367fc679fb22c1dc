#pragma once

// All of the library motes::core.
#include <motes/blend.hpp>
#include <motes/bodies.hpp>
#include <motes/callback.hpp>
#include <motes/camera.hpp>
#include <motes/compiled_effect.hpp>
#include <motes/draw.hpp>
#include <motes/draw_list.hpp>
#include <motes/effect.hpp>
#include <motes/effect_fields.hpp>
#include <motes/effect_file.hpp>
#include <motes/effect_text.hpp>
#include <motes/events.hpp>
#include <motes/file.hpp>
#include <motes/gpu.hpp>
#include <motes/instance.hpp>
#include <motes/jobs.hpp>
#include <motes/limits.hpp>
#include <motes/math.hpp>
#include <motes/mesh.hpp>
#include <motes/presets.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>
#include <motes/value.hpp>
#include <motes/version.hpp>
#include <motes/world.hpp>
