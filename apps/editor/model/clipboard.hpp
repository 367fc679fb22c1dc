#pragma once

#include "model/document.hpp"

// Parts of an effect as text for the system's clipboard. The text is what the file has, with its
// paths made absolute, so it can go to another editor or into a file by hand.
namespace motes::editor {

/// A whole effect file: the emitter and its descendants, the parameters that they read, and the
/// colliders if they collide.
[[nodiscard]] std::string copy_emitter(const Document& document, std::size_t entry);

/// A module, a curve or any other field; `initial` if the file leaves it out. If it reads
/// parameters, it is the `value` of an object that has those too.
[[nodiscard]] std::string copy_field(const Document& document, const std::string& path,
                                     const std::optional<JsonValue>& initial = {});

/// Adds the emitters of an effect's text, or one emitter alone, so that the first has the index
/// `at`. Names that are taken get a number. With a `parent`, each that no other spawns is its
/// child.
Status paste_emitters(Document& document, const std::string& clip, std::size_t at,
                      std::optional<std::size_t> parent = {});

/// Replaces a field. If it is a list and the text is not, adds that to it.
Status paste_field(Document& document, const std::string& path, const std::string& clip);

/// Where a text goes by its own look: "emitters", or the list or the field of this emitter that
/// takes such a module, layer, rule or shape. Empty for a value, which fits many fields.
[[nodiscard]] std::string paste_target_of(const std::string& clip,
                                          std::optional<std::size_t> emitter);

} // namespace motes::editor
