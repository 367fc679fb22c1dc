#pragma once

#include "core/effect/tree.hpp"
#include "files/import/source_file.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail::pixi {

class Document;

/// A value of the file, or the lack of one; null is a lack too. Reading a value as what it is not
/// records an error and gives the fallback.
class Json {
public:
    explicit operator bool() const { return node_ != nullptr && node_->type != Node::Type::null; }
    [[nodiscard]] bool is(Node::Type type) const { return node_ != nullptr && node_->type == type; }

    /// A member of an object. `key` must outlive the document.
    [[nodiscard]] Json operator[](std::string_view key) const;

    /// Likewise; its lack is an error.
    [[nodiscard]] Json required(std::string_view key) const;

    /// The elements of a list, of which there may be `limits::keys`.
    [[nodiscard]] std::vector<Json> items() const;

    /// Editors write some numbers as strings.
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] double length() const { return number() * file().scale; }
    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] std::string_view text() const;

    [[nodiscard]] SourceFile& file() const;

    /// Each is placed at the value, or at the object that lacks it.
    void warn(std::string message) const;
    void fail(std::string message) const;

private:
    friend class Document;
    Json(Document& document, const Node* node, std::string_view name, std::uint32_t offset)
        : document_(&document), node_(node), name_(name), offset_(offset) {}

    [[nodiscard]] bool expect(Node::Type type, std::string_view what) const;

    Document* document_;
    const Node* node_;
    std::string_view name_;
    std::uint32_t offset_;
};

/// Keeps what has been said of a JSON file, and which of its keys have been asked for.
class Document {
public:
    Document(const Node& root, SourceFile& file) : root_(root), file_(file) {}

    [[nodiscard]] Json root() { return {*this, &root_, "the config", root_.place.begin}; }
    [[nodiscard]] bool is_sound() const { return static_cast<bool>(status_); }

    /// Gives the file its warnings, with one for each key that was passed over in an object that
    /// was read. Returns the first error.
    Status finish();

private:
    friend class Json;

    const Node& root_;
    SourceFile& file_;
    std::map<const Node*, std::vector<std::string_view>> asked_;
    std::multimap<std::uint32_t, std::string> warnings_; ///< By their offsets.
    Status status_;
};

} // namespace motes::detail::pixi
