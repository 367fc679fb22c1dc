#pragma once

#include "files/import/assets/textures.hpp"
#include "files/import/convert/emitter_builder.hpp"
#include "files/import/gdx/settings.hpp"

// The parts of an emitter, in the order in which they must be built. Each warns of what it loses.
namespace motes::detail::gdx {

/// When particles are born, in what shape, and how long they live.
void set_emission(const Settings& settings, EmitterBuilder& builder, SourceFile& file);

/// Their offsets, velocities and rotations.
void set_motion(const Settings& settings, EmitterBuilder& builder, SourceFile& file);

/// Their sizes, colours, images and blend.
Status set_looks(const Settings& settings, EmitterBuilder& builder, Textures& textures,
                 SourceFile& file);

} // namespace motes::detail::gdx
