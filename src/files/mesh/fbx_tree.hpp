#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What binary and text FBX files both hold: a tree of named nodes, each with a list of values. It
// points into the file's bytes. A fault throws `MeshRefusal`.
namespace motes::detail {

struct FbxValue {
    enum class Form : std::uint8_t {
        word,       ///< A number or a flag, as text.
        string,     ///< Text with no quotes, or raw bytes.
        scalar,     ///< A number of the binary `type`.
        text_array, ///< Numbers and commas.
        array,      ///< `count` numbers of the binary `type`.
        deflated_array,
    };

    std::string_view bytes{};
    Form form = Form::word;
    char type = 0;
    std::uint32_t count = 0;
};

struct FbxNode {
    std::string_view name{};
    std::uint32_t line = 0; ///< 0 in a binary file.
    std::vector<FbxValue> values{};
    std::vector<FbxNode> children{}; ///< By name, and then in the order of the file.

    [[nodiscard]] std::span<const FbxNode> all(std::string_view child) const;

    /// The first of `all`, or null.
    [[nodiscard]] const FbxNode* find(std::string_view child) const;

    /// The first of `all`, which must be there.
    [[nodiscard]] const FbxNode& get(std::string_view child) const;

    [[nodiscard]] std::int64_t whole(std::size_t index = 0) const;
    [[nodiscard]] double real(std::size_t index) const;
    [[nodiscard]] std::string_view string(std::size_t index = 0) const;

    /// The numbers of its array, which are taken off `allowance` before they take memory.
    [[nodiscard]] std::vector<double> array(std::size_t& allowance) const;

    [[noreturn]] void refuse(const std::string& cause) const;
};

/// The root, which has no name.
[[nodiscard]] FbxNode parse_fbx(std::string_view bytes);

/// The bytes of a number of a binary type, or 0 for any other type.
[[nodiscard]] std::size_t fbx_number_size(char type);

} // namespace motes::detail
