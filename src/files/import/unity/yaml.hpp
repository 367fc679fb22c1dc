#pragma once

#include "files/import/convert/pose.hpp"

#include <motes/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail::unity {

/// Thrown where a file is damaged or past a limit. It does not leave this folder.
struct Refusal {
    Error error;
};

/// Names an object: by `id` alone in the same file, or else in the asset that has the GUID.
struct Reference {
    std::int64_t id = 0;
    std::string guid{};

    [[nodiscard]] bool is_null() const { return id == 0; }
    [[nodiscard]] bool is_builtin() const { return guid.starts_with("0000000000000000"); }
};

/// A YAML scalar, list or map. Copies share their items until one is changed. A node that is
/// missing reads as empty, and gives each fallback, since files leave out what their version lacks.
class Node {
public:
    std::string key{};
    std::string text{};
    const std::string* file = nullptr; ///< As errors name it. Null if the node is missing.
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    explicit operator bool() const { return file != nullptr; }
    [[nodiscard]] const Node& operator[](std::string_view name) const;
    [[nodiscard]] std::span<const Node> items() const;
    [[nodiscard]] std::vector<Node>& change_items();

    /// Its items. More than `most` are refused, since each lookup and each use takes time.
    [[nodiscard]] std::span<const Node> items(std::size_t most) const;

    /// This one, or if it is missing the other, as for a setting that was renamed.
    [[nodiscard]] const Node& or_else(const Node& other) const { return *this ? *this : other; }
    const Node& or_else(Node&&) const = delete;

    /// These refuse a text that is no number. Only `slope` gives one past `largest_number`.
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] double slope() const;
    [[nodiscard]] std::int64_t whole(std::int64_t fallback = 0) const;
    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] Double3 vec3(Double3 fallback = {}) const;
    [[nodiscard]] Color color(Color fallback = {}) const;
    [[nodiscard]] Reference reference() const;

    [[nodiscard]] Error error(std::string message) const;

private:
    std::shared_ptr<std::vector<Node>> items_;
};

/// Bounds the nodes that one effect reads, copies and visits.
class NodeBudget {
public:
    void spend(std::size_t nodes, const Node& at);

private:
    std::size_t spent_ = 0;
};

/// One object of a file, as text.
struct Document {
    std::int64_t type = 0; ///< Unity's number for its class.
    std::int64_t id = 0;
    bool stripped = false; ///< It only stands for an object of a nested prefab.
    std::string_view body{};
    std::uint32_t line = 0; ///< Of its heading.

    [[nodiscard]] std::string_view type_name() const { return body.substr(0, body.find(':')); }
};

[[nodiscard]] bool is_text_asset(std::string_view bytes);
[[nodiscard]] bool is_binary_asset(std::string_view bytes);

/// Their headings are not valid YAML, and most bodies need never be parsed.
[[nodiscard]] std::vector<Document> split_documents(std::string_view text, const std::string& file);

/// `file` must outlive the nodes. `lines_before` are those of the file above the text.
[[nodiscard]] Node parse_yaml(std::string_view text, const std::string& file, NodeBudget& budget,
                              std::uint32_t lines_before = 0);

/// The settings under the name of its class.
[[nodiscard]] Node parse_document(const Document& document, const std::string& file,
                                  NodeBudget& budget);

} // namespace motes::detail::unity
