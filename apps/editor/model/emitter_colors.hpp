#pragma once

#include <motes/math.hpp>

#include <map>
#include <string>
#include <vector>

namespace motes::editor {

/// The colour that tells each emitter in the tree, the timeline and the curves. It keeps it when
/// it is moved or renamed, and when others come and go.
class EmitterColors {
public:
    /// The names are in the order of the file.
    void follow(const std::vector<std::string>& names);

    [[nodiscard]] Color of(const std::string& name) const;

private:
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> shades_; ///< It remembers removed ones, for an undo.
};

} // namespace motes::editor
