#pragma once

#include "files/import/convert/pose.hpp"
#include "files/import/godot/reader.hpp"

#include <span>

namespace motes::detail::godot {

struct Property {
    const Variant* value = nullptr;
    const Document* document = nullptr;
    std::size_t order = 0; ///< In which Godot sets it.
    mutable bool is_read = false;

    [[nodiscard]] Error place() const { return document->at(value->place); }
};

/// A node or a resource. A property that is left out or null has the default that its getter is
/// given; one of another type is the reader's error.
class Object {
public:
    std::string type{};
    std::string file{};    ///< In the project, for a resource that is a file of another kind.
    std::string problem{}; ///< Why a resource could not be opened, if it could not.
    std::string spelled{}; ///< The path by which an external resource was named.
    std::string name{};    ///< Of a node; or a resource's id, or its file's stem.

    Object(Reader& reader, const Document& document, SourcePlace place)
        : reader_(&reader), document_(&document), place_(place) {}

    /// Sets a block's properties over those that it has.
    void apply(const Block& block, const Document& document);
    void set(std::string_view key, const Variant& value, const Document& document);

    [[nodiscard]] Reader& reader() const { return *reader_; }
    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] bool is_4() const { return document_->major == 4; }
    [[nodiscard]] bool is(std::initializer_list<std::string_view> types) const;

    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    /// Marks it as read.
    [[nodiscard]] const Property* find(std::string_view key) const;
    [[nodiscard]] const std::map<std::string_view, Property>& properties() const { return all_; }
    /// The property's, or else the object's.
    [[nodiscard]] Error place(std::string_view key = {}) const;

    /// The first of two names that it has, for what Godot 4 has renamed.
    [[nodiscard]] std::string_view either(std::string_view key, std::string_view other) const {
        return has(key) ? key : other;
    }

    [[nodiscard]] double number(std::string_view key, double otherwise = 0) const;
    /// Clamped to 0 to 1.
    [[nodiscard]] double share(std::string_view key, double otherwise = 0) const;
    [[nodiscard]] bool flag(std::string_view key, bool otherwise = false) const;
    /// Of an enumeration. Real files hold junk there, which is -1.
    [[nodiscard]] int choice(std::string_view key, int otherwise = 0) const;
    /// A `Vector2` has a z of 0.
    [[nodiscard]] Double3 vector(std::string_view key, Double3 otherwise = {}) const;
    [[nodiscard]] Color color(std::string_view key, Color otherwise = {}) const;
    /// A string or a `NodePath`.
    [[nodiscard]] std::string text(std::string_view key) const;
    /// Of a packed array or a transform.
    [[nodiscard]] std::span<const float> numbers(std::string_view key) const;
    [[nodiscard]] std::optional<Object> resource(std::string_view key) const;

    /// The same for a value within a property.
    [[nodiscard]] std::span<const float> numbers_of(const Property& property) const;
    [[nodiscard]] std::optional<Object> resource_of(const Property& property) const;
    /// Of a packed array of bytes, which Godot 4.3 writes in base64.
    [[nodiscard]] std::string bytes_of(const Variant* value) const;

    /// The properties that no getter has been asked for, but for those that start with one of
    /// these, and those that only the editor reads.
    [[nodiscard]] std::vector<std::string_view>
    unread(std::span<const std::string_view> ignored) const;

private:
    /// Null if the property is missing or of another kind.
    const Property* typed(std::string_view key, Variant::Kind kind, std::string_view what) const;
    void refuse(std::string_view key, std::string_view what) const;

    Reader* reader_;
    const Document* document_;
    SourcePlace place_;
    std::map<std::string_view, Property> all_;
    std::size_t sets_ = 0;
};

/// The main resource of a `.tres` file.
[[nodiscard]] Object main_resource(const Document& document, Reader& reader);

} // namespace motes::detail::godot
