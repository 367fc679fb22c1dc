#pragma once

#include <motes/material.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// Declarations by name, from which a shader takes only those that it uses.
class GlslLibrary {
public:
    /// It may use those that were added before it.
    void add(std::string_view name, std::string declaration) {
        entries_.push_back({std::string(name), std::move(declaration)});
    }

    /// Adds each paragraph of the text, under the name of the function that it defines.
    void add_functions(std::string_view text);

    /// The declarations that the code needs, in order, and then the code.
    [[nodiscard]] std::string link(std::string code) const;

private:
    struct Entry {
        std::string name;
        std::string declaration;
    };

    std::vector<Entry> entries_;
};

/// Whether the name stands in the code as a whole word, and not as a member or in a comment.
[[nodiscard]] bool mentions(std::string_view code, std::string_view name);

} // namespace motes::detail
