#include "core/effect/place.hpp"

#include "core/effect/utf8.hpp"

#include <charconv>

namespace motes::detail {
namespace {

/// Takes "[2]" off the path and gives that element of the list.
const Node* take_element(const Node& list, std::string_view& path) {
    const std::size_t close = path.find(']');
    if (!path.starts_with('[') || close == std::string_view::npos) return nullptr;
    std::size_t index = list.children.size();
    std::from_chars(path.data() + 1, path.data() + close, index);
    if (index >= list.children.size()) return nullptr;
    path.remove_prefix(close + 1);
    return &list.children[index];
}

/// Takes ".name" off the path and gives that member of the object. A misspelt key may hold dots
/// and brackets itself, so the longest that fits is taken.
const Node* take_member(const Node& object, std::string_view& path) {
    const Node* best = nullptr;
    std::size_t best_size = 0;
    for (const Node& member : object.children) {
        const bool dot = path.starts_with('.') && path.substr(1).starts_with(member.key);
        if (!dot && !path.starts_with(member.key)) continue;
        const std::size_t size = member.key.size() + (dot ? 1 : 0);
        const bool whole = size == path.size() || path[size] == '.' || path[size] == '[';
        if (whole && (best == nullptr || size > best_size)) {
            best = &member;
            best_size = size;
        }
    }
    path.remove_prefix(best_size);
    return best;
}

/// Where a byte of a string's value is written, given the string as written, with its quotes.
std::size_t written_offset(const Node& string, std::string_view written, std::size_t offset) {
    std::size_t at = 1;
    for (std::size_t byte = 0; byte < offset && byte < string.text.size();) {
        if (written.substr(at, 2) != "\\u") {
            at += written[at] == '\\' ? 2 : 1;
            ++byte;
            continue;
        }
        // A character of four bytes takes two escapes. Half of such a pair, alone, takes three.
        const auto character = first_character(std::string_view(string.text).substr(byte));
        const std::size_t bytes = character ? character->bytes : 3;
        at += bytes == 4 ? 12 : 6;
        byte += bytes;
    }
    return at;
}

const Node* take_child(const Node& node, std::string_view& path) {
    return node.type == Node::Type::list ? take_element(node, path) : take_member(node, path);
}

std::size_t offset_of(const Fault& fault, const Node& root, std::string_view text) {
    const Node* node = &root;
    std::string_view path = fault.field;
    while (!path.empty()) {
        const Node* child = take_child(*node, path);
        if (child == nullptr) return node->place.begin;
        node = child;
    }
    if (fault.in_name) {
        if (const Node* nameless = node->find("")) return nameless->key_place.begin;
        if (node->key_place.end > 0) return node->key_place.begin;
    }
    if (fault.offset && node->type == Node::Type::string) {
        return node->place.begin + written_offset(*node, node->place.of(text), *fault.offset);
    }
    return node->place.begin;
}

} // namespace

Error error_at(std::string_view text, std::size_t offset, std::string message) {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    char previous = 0;
    for (const char c : without_byte_order_mark(text.substr(0, offset))) {
        if (c == '\n' || c == '\r') {
            if (c != '\n' || previous != '\r') ++line;
            column = 1;
        } else if ((static_cast<unsigned char>(c) & 0xc0U) != 0x80U) {
            ++column;
        }
        previous = c;
    }
    return {.message = std::move(message), .line = line, .column = column};
}

Error place_fault(Fault fault, const Node& root, std::string_view text) {
    const std::size_t offset = offset_of(fault, root, text);
    Error error = error_at(text, offset, std::move(fault.message));
    error.field = std::move(fault.field);
    return error;
}

Error SourceText::locate(Fault fault) const {
    if (root == nullptr)
        return {.message = std::move(fault.message), .field = std::move(fault.field)};
    Error error = place_fault(std::move(fault), *root, text);
    error.file = file;
    return error;
}

bool SourceText::has(std::string_view path) const {
    const Node* node = root;
    while (node != nullptr && !path.empty()) node = take_child(*node, path);
    return node != nullptr;
}

} // namespace motes::detail
