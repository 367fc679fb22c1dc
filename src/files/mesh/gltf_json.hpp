#pragma once

#include "core/effect/tree.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// A value in a glTF file, which may be absent. Asking for what it is not throws a `MeshRefusal`
/// with its place.
class GltfValue {
public:
    GltfValue(std::string_view text, const Node& root) : text_(text), node_(&root), place_(&root) {}

    explicit operator bool() const { return node_ != nullptr; }

    /// A member, which is absent if this is. The key must outlive it.
    [[nodiscard]] GltfValue operator[](std::string_view key) const;

    /// The items of a list. One that is absent has none.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] GltfValue item(std::size_t index) const;

    /// The item that another value is the index of.
    [[nodiscard]] GltfValue item(const GltfValue& index) const;

    /// From 0 to 2^32 - 1.
    [[nodiscard]] std::size_t whole() const;
    [[nodiscard]] std::size_t whole_or(std::size_t fallback) const {
        return *this ? whole() : fallback;
    }
    [[nodiscard]] const std::string& string() const;

    /// A string, or any other scalar as it is written. Empty for the rest.
    [[nodiscard]] std::string_view text() const { return *this ? node_->text : std::string_view(); }

    /// A list of as many numbers as the fallback has.
    [[nodiscard]] std::vector<float> numbers_or(std::vector<float> fallback) const;

    [[noreturn]] void refuse(std::string cause) const;

private:
    [[nodiscard]] const Node& expect(Node::Type type, std::string_view what) const;
    [[nodiscard]] double number() const;

    std::string_view text_;
    const Node* node_;
    const Node* place_; ///< The node, or the nearest round it that is there.
    std::string_view key_ = "the file";
};

} // namespace motes::detail
