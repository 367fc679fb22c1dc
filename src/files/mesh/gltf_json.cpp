#include "files/mesh/gltf_json.hpp"

#include "core/effect/place.hpp"
#include "files/mesh/refusal.hpp"
#include "files/mesh/text_numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::detail {

void GltfValue::refuse(std::string cause) const {
    throw MeshRefusal(error_at(text_, place_->place.begin, std::move(cause)));
}

const Node& GltfValue::expect(Node::Type type, std::string_view what) const {
    if (node_ == nullptr) refuse(fmt::format("'{}' is missing here", key_));
    if (node_->type != type) refuse(fmt::format("expected {} for '{}'", what, key_));
    return *node_;
}

GltfValue GltfValue::operator[](std::string_view key) const {
    constexpr std::size_t most_members = 256; // A search looks at each.
    GltfValue member = *this;
    member.key_ = key;
    if (node_ == nullptr) return member;
    if (expect(Node::Type::object, "an object").children.size() > most_members)
        refuse("this object has too many members");
    member.node_ = node_->find(key);
    if (member.node_ != nullptr && member.node_->type == Node::Type::null) member.node_ = nullptr;
    if (member.node_ != nullptr) member.place_ = member.node_;
    return member;
}

std::size_t GltfValue::size() const {
    return *this ? expect(Node::Type::list, "a list").children.size() : 0;
}

GltfValue GltfValue::item(std::size_t index) const {
    if (index >= size()) refuse(fmt::format("'{}' has no item {}", key_, index));
    GltfValue found = *this;
    found.node_ = found.place_ = &node_->children[index];
    return found;
}

GltfValue GltfValue::item(const GltfValue& index) const {
    if (index.whole() >= size())
        index.refuse(
            fmt::format("the index {} is out of range: '{}' has {}", index.whole(), key_, size()));
    return item(index.whole());
}

double GltfValue::number() const {
    constexpr std::size_t most_digits = 400; // A value may be read many times.
    const std::string& digits = expect(Node::Type::number, "a number").text;
    if (digits.size() > most_digits) refuse("this number has too many digits");
    return parse_real(digits).value_or(0);
}

std::size_t GltfValue::whole() const {
    const double value = number();
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        refuse(fmt::format("expected a whole number from 0 to {} for '{}'", UINT32_MAX, key_));
    return static_cast<std::size_t>(value);
}

const std::string& GltfValue::string() const {
    return expect(Node::Type::string, "a string").text;
}

std::vector<float> GltfValue::numbers_or(std::vector<float> fallback) const {
    if (!*this) return fallback;
    if (size() != fallback.size())
        refuse(fmt::format("expected {} numbers for '{}'", fallback.size(), key_));
    for (std::size_t i = 0; i < fallback.size(); ++i) fallback[i] = to_float(item(i).number());
    return fallback;
}

} // namespace motes::detail
