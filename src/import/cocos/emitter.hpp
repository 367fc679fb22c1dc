#pragma once

#include "import/cocos/settings.hpp"

#include <motes/effect.hpp>

namespace motes::detail::cocos {

/// The emitter that behaves as the settings say, with the default `draw`.
[[nodiscard]] Emitter make_emitter(const Settings& settings);

} // namespace motes::detail::cocos
