#pragma once

#include "files/import/source_file.hpp"

#include <map>
#include <string>
#include <vector>

namespace motes::detail::godot {

/// A value in a scene or a resource file.
struct Variant {
    enum class Kind : std::uint8_t {
        null,
        number, ///< Or a boolean.
        text,
        list, ///< `items`.
        map,  ///< `items`: a key and then its value, in turn.
        call, ///< `text(...)`, such as `Vector2(1, 0)`: `numbers` if all are, and else `items`.
    };

    Kind kind = Kind::null;
    SourcePlace place{};
    double number = 0;
    std::string text{};
    std::vector<Variant> items{};
    std::vector<float> numbers{};

    /// The value of a map's key, or null.
    [[nodiscard]] const Variant* find(std::string_view key) const;
};

struct Assignment {
    std::string name{};
    Variant value{};
};

/// A heading in brackets, and the lines below it.
struct Block {
    std::string tag{};
    SourcePlace place{};
    std::vector<Assignment> attributes{};
    std::vector<Assignment> properties{};

    [[nodiscard]] const Variant* attribute(std::string_view name) const;
    /// Empty if there is none. A number is given as its digits.
    [[nodiscard]] std::string text_of(std::string_view name) const;
};

/// A `.tscn` or `.tres` file.
struct Document {
    std::string path{};  ///< In the project.
    std::string shown{}; ///< For errors.
    int major = 4;       ///< Godot's version.
    std::vector<Block> blocks{};
    /// Of the two kinds of resource, by their ids.
    std::map<std::string, std::size_t, std::less<>> external{}, internal{};

    [[nodiscard]] Error at(SourcePlace place, std::string message = {}) const {
        return {std::move(message), shown, place.line, place.column};
    }
};

[[nodiscard]] bool is_text_resource(std::string_view bytes);
[[nodiscard]] bool is_binary_resource(std::string_view bytes);

/// The text of an id, which is a number in Godot 3.
[[nodiscard]] std::string id_text(const Variant& id);

Result<Document> parse_document(std::string_view bytes, std::string path, std::string shown);

} // namespace motes::detail::godot
