#pragma once

#include "import/cocos/keys.hpp"

#include <motes/effect.hpp>

#include <filesystem>

namespace motes::detail::cocos {

/// The texture and the blend. `folder` is the plist's. An image that is missing or damaged gives
/// a warning and the default texture.
[[nodiscard]] Draw read_draw(Keys& keys, const std::filesystem::path& folder);

} // namespace motes::detail::cocos
