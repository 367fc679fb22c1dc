#pragma once

#include "files/import/designer/keys.hpp"

#include <motes/effect.hpp>

namespace motes::detail::cocos {

/// The texture and the blend. An image that is missing or damaged gives a warning and a stand-in.
[[nodiscard]] Draw read_draw(designer::Keys& keys);

} // namespace motes::detail::cocos
