#pragma once

#include "model/document.hpp"

// The emitters as a tree, in which each lies under the first whose rule spawns it.
namespace motes::editor {

struct TreeRow {
    std::size_t entry = 0; ///< Its index in `emitters`.
    std::size_t depth = 0;
    std::optional<std::size_t> parent{};
    std::string event{}; ///< At which the parent spawns it.
    /// For an emitter inside the effect that the entry stands for, its index in the expanded one.
    std::optional<std::size_t> nested{};
    std::string name{};
};

/// Each entry once, from top to bottom. Siblings are in the order of the file. Of emitters that
/// spawn each other, one is a root.
[[nodiscard]] std::vector<TreeRow> emitter_tree(const Document& document);

/// The entry, and all that its particles lead to, in the order of the file.
[[nodiscard]] std::vector<std::size_t> with_descendants(const EffectText& text, std::size_t entry);

/// The parent's particles spawn the child, in place of any other's and of its own emission: its
/// bursts as each dies, or its stream as each flies.
Status make_child(EffectText& text, std::size_t child, std::size_t parent);

/// Removes the entry, and those of its descendants that nothing else gives birth in.
Status remove_with_children(EffectText& text, std::size_t entry);

/// No rule spawns it any more, and it emits by itself as much as one did.
Status make_root(EffectText& text, std::size_t entry);

} // namespace motes::editor
