#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string_view>

// Paths such as "emitters[0].start.life", in a tree of `Node` or of `JsonValue`.
namespace motes::detail {

/// Takes the first step off a path: a name, or an index with its brackets.
inline std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
    path.remove_prefix(step.size());
    if (path.starts_with('.')) path.remove_prefix(1);
    return step;
}

/// Null if the step leads nowhere.
template <class Tree>
Tree* child_at(Tree& parent, std::string_view step) {
    if (parent.type == Tree::Type::object) {
        const auto found = std::ranges::find(parent.children, step, &Tree::key);
        return found == parent.children.end() ? nullptr : &*found;
    }
    if (!step.starts_with('[') || !step.ends_with(']')) return nullptr;
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(&step[1], &step.back(), index);
    const bool found =
        error == std::errc{} && end == &step.back() && index < parent.children.size();
    return found ? &parent.children[index] : nullptr;
}

/// The last value on the path that exists. What is left of the path leads on from there.
template <class Tree>
Tree& follow_path(Tree& root, std::string_view& path) {
    Tree* at = &root;
    while (!path.empty()) {
        std::string_view rest = path;
        Tree* child = child_at(*at, take_step(rest));
        if (child == nullptr) break;
        at = child;
        path = rest;
    }
    return *at;
}

template <class Tree>
Tree* find_path(Tree& root, std::string_view path) {
    Tree& last = follow_path(root, path);
    return path.empty() ? &last : nullptr;
}

} // namespace motes::detail
