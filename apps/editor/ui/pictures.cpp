#include "ui/pictures.hpp"

#include "play/imgui_versions.hpp"
#include "ui/widgets.hpp"

#include <motes/image.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <bit>

namespace motes::editor {
namespace {

GLuint gl_name_of(const Pictures::Picture& picture) {
    return static_cast<GLuint>(std::bit_cast<std::uintptr_t>(picture.id));
}

} // namespace

const Pictures::Picture* Pictures::find(const std::string& name) const {
    const auto found = pictures_.find(name);
    return found == pictures_.end() ? nullptr : &found->second;
}

const Pictures::Picture& Pictures::load(const std::string& source) {
    if (const Picture* known = find(source)) return *known;
    const Result<Image> image = load_texture(source);
    return image ? add(source, *image) : pictures_[source] = {.error = image.error().text()};
}

const Pictures::Picture& Pictures::add(const std::string& name, const Image& image) {
    GLuint texture = find(name) != nullptr ? gl_name_of(*find(name)) : 0;
    if (texture == 0) glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    return pictures_[name] = {cli::texture_id(texture),
                              {static_cast<float>(image.width), static_cast<float>(image.height)}};
}

void Pictures::clear() {
    for (const auto& [name, picture] : pictures_) {
        const GLuint texture = gl_name_of(picture);
        glDeleteTextures(1, &texture);
    }
    pictures_.clear();
}

std::pair<ImVec2, ImVec2> draw_fitted(const Pictures::Picture& picture, ImVec2 corner, ImVec2 box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + box, inset_color, 4);
    if (picture.id == ImTextureID{}) return {corner, corner + box};
    const float scale = std::min(box.x / picture.size.x, box.y / picture.size.y);
    const ImVec2 spare((box.x - picture.size.x * scale) / 2, (box.y - picture.size.y * scale) / 2);
    list.AddImageRounded(picture.id, corner + spare, corner + box - spare, {0, 0}, {1, 1},
                         IM_COL32_WHITE, 4);
    return {corner + spare, corner + box - spare};
}

} // namespace motes::editor
