#include "files/import/godot/object.hpp"

#include "core/effect/base64.hpp"
#include "core/effect/suggest.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail::godot {
namespace {

bool is_usable(double number) {
    return std::abs(number) <= largest_number;
}

Object external_resource(const Block& block, const Document& document, Reader& reader) {
    Object made(reader, document, block.place);
    made.type = block.text_of("type");
    const std::string spelled = block.text_of("path");
    const std::optional<std::string> path = reader.resolve(document, spelled);
    if (!path) {
        made.problem = contained_path(spelled_path(document, spelled))
                           ? "the project has no such file"
                           : "the path leads out of the project";
    } else if (!path->ends_with(".tres")) {
        made.file = *path;
    } else if (const Result<const Document*> opened = reader.open(*path)) {
        made = main_resource(**opened, reader);
    } else {
        made.problem = opened.error().text();
    }
    made.spelled = spelled;
    made.name = stem_of(spelled);
    return made;
}

} // namespace

void Object::apply(const Block& block, const Document& document) {
    if (!reader_->spend(16 * (block.properties.size() + 4))) return;
    for (const auto& [key, value] : block.properties) set(key, value, document);
}

void Object::set(std::string_view key, const Variant& value, const Document& document) {
    if (value.kind == Variant::Kind::null) {
        all_.erase(key);
    } else {
        all_[key] = {&value, &document, sets_++};
    }
}

bool Object::is(std::initializer_list<std::string_view> types) const {
    return std::ranges::find(types, type) != types.end();
}

const Property* Object::find(std::string_view key) const {
    const auto found = all_.find(key);
    if (found == all_.end()) return nullptr;
    found->second.is_read = true;
    return &found->second;
}

Error Object::place(std::string_view key) const {
    const auto found = all_.find(key);
    return found == all_.end() ? document_->at(place_) : found->second.place();
}

void Object::refuse(std::string_view key, std::string_view what) const {
    Error error = place(key);
    error.message = fmt::format("{} must be {}", quote(key), what);
    reader_->fail(std::move(error));
}

const Property* Object::typed(std::string_view key, Variant::Kind kind,
                              std::string_view what) const {
    const Property* found = find(key);
    if (found == nullptr || found->value->kind == kind) return found;
    refuse(key, what);
    return nullptr;
}

double Object::number(std::string_view key, double otherwise) const {
    const Property* found = typed(key, Variant::Kind::number, "a number");
    if (found == nullptr) return otherwise;
    const double given = found->value->number;
    if (is_usable(given)) return given;
    if (!std::isfinite(given)) {
        refuse(key, "a finite number");
        return otherwise;
    }
    // Old versions of Godot saved numbers that they had never set.
    reader_->file().report(
        found->place(), name, Topic::other,
        fmt::format("{} is held to the limit of {:g}", quote(key), largest_number));
    return std::copysign(largest_number, given);
}

double Object::share(std::string_view key, double otherwise) const {
    return std::clamp(number(key, otherwise), 0.0, 1.0);
}

bool Object::flag(std::string_view key, bool otherwise) const {
    const Property* found = typed(key, Variant::Kind::number, "true or false");
    return found == nullptr ? otherwise : found->value->number != 0;
}

int Object::choice(std::string_view key, int otherwise) const {
    const Property* found = typed(key, Variant::Kind::number, "a whole number");
    if (found == nullptr) return otherwise;
    const double given = found->value->number;
    return given >= 0 && given < 256 ? static_cast<int>(given) : -1;
}

std::span<const float> Object::numbers_of(const Property& property) const {
    const Variant& value = *property.value;
    if (!reader_->spend(value.numbers.size())) return {};
    if (value.kind == Variant::Kind::call && value.items.empty() &&
        std::ranges::all_of(value.numbers, is_usable))
        return value.numbers;
    reader_->fail(property.document->at(
        value.place, fmt::format("this must be a vector, a colour or a packed array of numbers "
                                 "within the limit of {:g}",
                                 largest_number)));
    return {};
}

std::span<const float> Object::numbers(std::string_view key) const {
    const Property* found = find(key);
    return found == nullptr ? std::span<const float>() : numbers_of(*found);
}

Double3 Object::vector(std::string_view key, Double3 otherwise) const {
    if (!has(key)) return otherwise;
    const std::span<const float> parts = numbers(key);
    if (parts.size() == 2 || parts.size() == 3)
        return {parts[0], parts[1], parts.size() == 3 ? parts[2] : 0};
    refuse(key, "a Vector2 or a Vector3");
    return otherwise;
}

Color Object::color(std::string_view key, Color otherwise) const {
    if (!has(key)) return otherwise;
    const std::span<const float> parts = numbers(key);
    if (parts.size() == 3 || parts.size() == 4)
        return {parts[0], parts[1], parts[2], parts.size() == 4 ? parts[3] : 1};
    refuse(key, "a Color");
    return otherwise;
}

std::string Object::text(std::string_view key) const {
    const Property* found = find(key);
    return found == nullptr ? "" : id_text(*found->value);
}

std::string Object::bytes_of(const Variant* value) const {
    if (value == nullptr) return {};
    if (!value->items.empty()) {
        const std::string& text = value->items[0].text;
        return reader_->spend(text.size() / 4) ? decode_base64(text) : "";
    }
    if (!reader_->spend(value->numbers.size() / 4)) return {};
    std::string bytes(value->numbers.size(), '\0');
    std::ranges::transform(value->numbers, bytes.begin(), [](float byte) {
        return static_cast<char>(byte >= 0 && byte < 256 ? static_cast<int>(byte) : 0);
    });
    return bytes;
}

std::optional<Object> Object::resource(std::string_view key) const {
    const Property* found = find(key);
    return found == nullptr ? std::nullopt : resource_of(*found);
}

std::optional<Object> Object::resource_of(const Property& property) const {
    const Variant& value = *property.value;
    const Document& from = *property.document;
    if (value.kind == Variant::Kind::null || !reader_->spend(64)) return std::nullopt;
    const bool is_internal = value.text == "SubResource";
    if (value.kind != Variant::Kind::call || (!is_internal && value.text != "ExtResource")) {
        reader_->fail(from.at(value.place, "this must be a SubResource or an ExtResource"));
        return std::nullopt;
    }
    const auto& index = is_internal ? from.internal : from.external;
    const auto found = index.find(id_text(value));
    if (found == index.end()) {
        reader_->fail(from.at(value.place, fmt::format("the file has no {} with the id {}",
                                                       value.text, quote(id_text(value)))));
        return std::nullopt;
    }
    const Block& block = from.blocks[found->second];
    if (!is_internal) return external_resource(block, from, *reader_);
    Object made(*reader_, from, block.place);
    made.type = block.text_of("type");
    made.name = found->first;
    made.apply(block, from);
    return made;
}

std::vector<std::string_view> Object::unread(std::span<const std::string_view> ignored) const {
    constexpr auto of_editor = std::to_array<std::string_view>(
        {"_sections_unfolded", "__meta__", "metadata/", "editor", "resource_", "script"});
    // Godot 3.0 writes every default, and those that are not read are nearly all 0.
    const auto priority = all_.find("render_priority");
    const bool writes_defaults = priority != all_.end() && priority->second.value->number == 0;
    std::vector<std::string_view> keys;
    for (const auto& [key, property] : all_) {
        const auto starts = [name = key](std::string_view start) {
            return name.starts_with(start);
        };
        const Variant& value = *property.value;
        const bool is_zero = value.kind == Variant::Kind::number && value.number == 0;
        if (!property.is_read && !(writes_defaults && is_zero) &&
            std::ranges::none_of(ignored, starts) && std::ranges::none_of(of_editor, starts))
            keys.push_back(key);
    }
    return keys;
}

Object main_resource(const Document& document, Reader& reader) {
    Object made(reader, document, document.blocks.front().place);
    made.type = document.blocks.front().text_of("type");
    made.name = stem_of(document.path);
    const Block& last = document.blocks.back();
    if (last.tag == "resource") {
        made.apply(last, document);
    } else {
        made.problem = document.at(last.place, "it has no [resource]; it may be cut short").text();
    }
    return made;
}

} // namespace motes::detail::godot
