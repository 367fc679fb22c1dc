#include "files/import/pixi/json.hpp"

#include "core/effect/place.hpp"
#include "core/effect/suggest.hpp"
#include "files/import/text.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::pixi {

bool Json::expect(Node::Type type, std::string_view what) const {
    if (*this && !is(type)) fail(fmt::format("{} must be {}", quote(name_), what));
    return is(type);
}

Json Json::operator[](std::string_view key) const {
    if (!expect(Node::Type::object, "an object")) return {*document_, nullptr, key, offset_};
    document_->asked_[node_].push_back(key);
    // As in JavaScript, the last of a repeated key counts.
    const Node* member = nullptr;
    for (const Node& each : node_->children) {
        if (each.key != key) continue;
        if (member != nullptr)
            document_->warnings_.emplace(each.key_place.begin, repeated_key(key));
        member = &each;
    }
    return {*document_, member, key, member != nullptr ? member->place.begin : offset_};
}

Json Json::required(std::string_view key) const {
    const Json member = (*this)[key];
    if (!member) member.fail(fmt::format("'{}' is missing here", key));
    return member;
}

std::vector<Json> Json::items() const {
    if (!expect(Node::Type::list, "a list")) return {};
    if (node_->children.size() > limits::keys) {
        fail(fmt::format("{} has more than the limit of {} entries", quote(name_), limits::keys));
        return {};
    }
    std::vector<Json> items;
    items.reserve(node_->children.size());
    for (const Node& item : node_->children)
        items.push_back({*document_, &item, name_, item.place.begin});
    return items;
}

double Json::number(double fallback) const {
    if (!is(Node::Type::string) && !expect(Node::Type::number, "a number")) return fallback;
    const std::optional<double> parsed = parse_number(trimmed(node_->text));
    if (!parsed) fail(not_a_number(name_, node_->text));
    return parsed.value_or(fallback);
}

bool Json::flag(bool fallback) const {
    if (is(Node::Type::number)) return number() != 0;
    return expect(Node::Type::boolean, "true or false") ? node_->text == "true" : fallback;
}

std::string_view Json::text() const {
    return expect(Node::Type::string, "a string") ? node_->text : std::string_view();
}

SourceFile& Json::file() const {
    return document_->file_;
}

void Json::warn(std::string message) const {
    document_->warnings_.emplace(offset_, std::move(message));
}

void Json::fail(std::string message) const {
    if (!document_->is_sound()) return;
    const Error at = error_at(file().bytes, offset_, {});
    document_->status_ = file().error({at.line, at.column}, std::move(message));
}

Status Document::finish() {
    if (!status_) return status_;
    for (const auto& [object, asked] : asked_) {
        for (const Node& member : object->children) {
            if (std::ranges::count(asked, member.key) != 0) continue;
            std::optional<std::string_view> meant = nearest_name(member.key, asked);
            if (meant && object->find(*meant) != nullptr) meant.reset();
            warnings_.emplace(member.key_place.begin,
                              fmt::format("the key {} is ignored, as in PixiJS{}",
                                          quote(member.key), did_you_mean(meant)));
        }
    }
    // Each place is found from the last, so that all take one pass over the text.
    SourcePlace place{1, 1};
    std::uint32_t last = 0;
    for (auto& [offset, message] : warnings_) {
        const Error step = error_at(file_.bytes.substr(last), offset - last, {});
        place = {place.line + step.line - 1, step.column + (step.line == 1 ? place.column - 1 : 0)};
        last = offset;
        file_.warn(place, std::move(message));
    }
    return {};
}

} // namespace motes::detail::pixi
