#pragma once

#include "ui/pictures.hpp"
#include "ui/session.hpp"

#include <motes/effect_fields.hpp>

namespace motes::editor {

/// The control for a field that names a texture, a mesh or a vector field.
class AssetPicker {
public:
    AssetPicker(Session& session, Pictures& pictures) : session_(session), pictures_(pictures) {}

    /// Sets the field itself, since a file may be chosen many frames later.
    void show(const std::string& path, const std::string& name, FieldInfo::Kind kind);

    /// The texture of a `draw` section, with the frames of its flipbook drawn over it.
    void show_flipbook(const JsonValue& draw);

private:
    const Pictures::Picture& picture_of(const std::string& name);
    void list_images();
    void offer_textures(const std::string& path, const std::string& chosen);
    void choose(const std::string& path, const std::string& name);

    Session& session_;
    Pictures& pictures_;
    std::vector<std::string> images_; ///< Built in, in use, or beside the effect.
};

} // namespace motes::editor
