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

    /// A texture, with the frames of a flipbook drawn over it.
    void show_flipbook(const std::string& texture, const JsonValue& book);

private:
    const Pictures::Picture& picture_of(const std::string& name);
    void list_images();
    void offer_textures(const std::string& path, const std::string& chosen);
    void choose(const std::string& path, const std::string& name);

    Session& session_;
    Pictures& pictures_;
    std::vector<std::string> images_; ///< Built in, in use, or beside the effect.
};

/// The popup of this name, with the presets and a way to a file. `take` gets the name of an effect,
/// for a file many frames later. True once one of them is chosen.
bool offer_effects(Session& session, const char* popup,
                   const std::function<void(const std::string&)>& take);

} // namespace motes::editor
