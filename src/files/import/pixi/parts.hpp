#pragma once

#include "files/import/convert/emitter_builder.hpp"
#include "files/import/pixi/config.hpp"

// The parts of an emitter.
namespace motes::detail::pixi {

/// When and where particles are born, and how long they live.
void set_emission(const Config& config, EmitterBuilder& builder);

/// How they move and turn.
void set_motion(const Config& config, EmitterBuilder& builder);

/// Their images, sizes, colours and blend. What concerns the whole config is reported at `root`.
void set_looks(const Config& config, EmitterBuilder& builder, const Json& root);

} // namespace motes::detail::pixi
