#pragma once

#include <motes/texture.hpp>

#include <imgui.h>

#include <map>
#include <string>

namespace motes::editor {

/// Images as textures that ImGui can draw. It belongs to the window's context.
class Pictures {
public:
    struct Picture {
        ImTextureID id{}; ///< 0 if it did not load.
        ImVec2 size{};
        std::string error{};
    };

    Pictures() = default;
    Pictures(const Pictures&) = delete;
    Pictures& operator=(const Pictures&) = delete;
    ~Pictures() { clear(); }

    /// That of a `Texture::source`, which is loaded the first time.
    const Picture& load(const std::string& source);

    /// In place of any of that name.
    const Picture& add(const std::string& name, const Image& image);
    [[nodiscard]] const Picture* find(const std::string& name) const;

    /// Only between frames.
    void clear();

private:
    std::map<std::string, Picture> pictures_;
};

/// Draws it as large as fits a box, in the middle, and gives the corners of where that is.
std::pair<ImVec2, ImVec2> draw_fitted(const Pictures::Picture& picture, ImVec2 corner, ImVec2 box);

} // namespace motes::editor
