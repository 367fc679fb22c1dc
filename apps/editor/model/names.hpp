#pragma once

#include "model/document.hpp"

#include <set>

// Parameters, attributes, and a material's variables and textures: the entries of a map, which
// expressions read by name.
namespace motes::editor {

/// The names that the expressions within a path read.
[[nodiscard]] std::set<std::string> names_read(const EffectText& text, std::string_view within);

/// The parameters of the preset or the file that an entry's `effect` names. None if it is
/// unreadable.
[[nodiscard]] std::vector<JsonValue> parameters_of(const std::string& effect,
                                                   const fs::path& folder);

/// Fails for a name that is taken or that no expression can use.
Status add_named(Document& document, const std::string& map, const std::string& name,
                 const JsonValue& value);

/// The expressions that read it follow. Fails as `add_named` does.
Status rename_named(Document& document, const std::string& map, const std::string& old_name,
                    const std::string& name);

/// What read a parameter gets its value instead. Any other entry must be unused.
Status remove_named(Document& document, const std::string& map, const std::string& name);

} // namespace motes::editor
