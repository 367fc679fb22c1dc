#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <string_view>

// The .plist particle effects of Cocos2d and Particle Designer, as cocos2d-x plays them.
namespace motes::detail {

/// True of a binary property list and of any XML.
[[nodiscard]] bool is_cocos(std::string_view bytes);

/// False of other XML, and of a sound plist that holds something else, such as a sprite sheet.
[[nodiscard]] bool is_cocos_effect(const SourceFile& file);

Result<Effect> convert_cocos(SourceFile& file);

} // namespace motes::detail
