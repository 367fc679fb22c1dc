#pragma once

#include <imgui.h>

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace motes::editor {

/// Grows ImGui's fonts by the characters that come to be drawn, from whichever of the system's
/// fonts has each.
class Glyphs {
public:
    /// Between frames. Builds the fonts again if the text has a new character, or the pixels for
    /// each of ImGui's units have changed.
    void provide(std::string_view text, float density);

private:
    void find_font(ImWchar character);

    std::set<ImWchar> seen_;
    std::map<std::pair<std::string, int>, std::set<ImWchar>> by_face_;
    float density_ = 0;
};

} // namespace motes::editor
