#pragma once

#include "model/document.hpp"

// Edits that keep the effect valid. Each gives what its change needs, such as a `duration` for a
// curve, and drops the fields that it leaves with no meaning. One that cannot is refused.
namespace motes::editor {

struct EditRules {
    /// It is a choice among words or files, which may drop any field that is then at fault.
    bool prunes = false;
    /// It is being typed, and so may leave an error for now.
    bool may_break = false;
};

/// One step of its own. `path` is the field that it changes, or one that holds them all.
Status checked_edit(Document& document, const std::string& path, const Edit& edit,
                    EditRules rules = {});

/// One moment of a drag or of typing. It replaces the earlier moments of the open step, so `edit`
/// gets the text as it was before those. It may be called later, and must own what it uses.
Status continued_edit(Document& document, const std::string& path, const Edit& edit,
                      EditRules rules = {});

Status set_field(Document& document, const std::string& path, const JsonValue& value,
                 EditRules rules = {});

/// Takes a field out of the file, back to its default.
Status remove_field(Document& document, const std::string& path);

/// Adds a module, a rule or the like at the end of its list. `type` is for a typed one.
Status add_element(Document& document, const std::string& list, const FieldInfo& element,
                   std::string_view type = {});

/// Names a texture, a mesh or a vector field. A built-in texture brings its flipbook, and takes
/// away that of the texture before it.
Status set_asset(Document& document, const std::string& path, const std::string& name);

/// Whether an emitter collides, and the effect has no collider for it to hit.
[[nodiscard]] bool lacks_floor(const EffectText& text);
Status add_floor(EffectText& text);

} // namespace motes::editor
