#include "files/import/designer/keys.hpp"

#include "core/effect/base64.hpp"
#include "core/effect/from_chars.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::designer {

std::string loose_key(std::string_view key) {
    std::string loose = lower_case(key);
    std::erase(loose, '.');
    return loose;
}

Keys::Keys(const Plist& plist, SourceFile& file, Dialect dialect)
    : plist_(plist), file_(file), dialect_(dialect) {
    names_.reserve(plist.entries.size());
    for (const PlistEntry& entry : plist.entries) names_.push_back(compared(entry.key));
}

std::string Keys::compared(std::string_view key) const {
    return dialect_.loose_keys ? loose_key(key) : std::string(key);
}

const PlistEntry* Keys::find(std::string_view key) {
    skip(key);
    const auto found = std::ranges::find(names_, compared(key));
    return found == names_.end() ? nullptr : &plist_.entries[found - names_.begin()];
}

bool Keys::has(std::string_view key) {
    return find(key) != nullptr;
}

double Keys::number(std::string_view key) {
    const PlistEntry* entry = find(key);
    if (entry == nullptr) return 0;
    if (entry->kind != PlistEntry::Kind::text) {
        fail(key, quote(key) + " must be a number, such as <real>1</real>");
        return 0;
    }
    std::string_view digits = entry->value;
    if (digits == "true" || digits == "false") return digits == "true" ? 1 : 0;
    if (digits.starts_with('+')) digits.remove_prefix(1);

    double value = 0;
    const auto [stop, fault] = from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault == std::errc::result_out_of_range || !(std::abs(value) <= largest_number)) {
        fail(key, fmt::format("{} is {}; it must be a number within the limit of {:g}",
                              quote(entry->key), quote(entry->value), largest_number));
        return 0;
    }
    if (fault != std::errc{} || stop != digits.data() + digits.size()) {
        warn(key, fmt::format("{} is {}, which is not a number; it is read as {}, as in {}",
                              quote(entry->key), quote(entry->value), value, runtime()));
    }
    return value;
}

int Keys::whole(std::string_view key) {
    return static_cast<int>(number(key));
}

std::string_view Keys::text(std::string_view key) {
    const PlistEntry* entry = find(key);
    if (entry == nullptr) return {};
    if (entry->kind == PlistEntry::Kind::text) return entry->value;
    fail(key, quote(key) + " must be a <string>");
    return {};
}

std::string Keys::bytes(std::string_view key) {
    const PlistEntry* entry = find(key);
    if (entry != nullptr && entry->kind == PlistEntry::Kind::data) return entry->value;
    return decode_base64(text(key));
}

void Keys::skip(std::string_view key) {
    known_.emplace(compared(key), key);
}

SourcePlace Keys::place_of(std::string_view key) {
    const PlistEntry* entry = find(key);
    return entry != nullptr ? entry->value_place : plist_.place;
}

void Keys::warn(std::string_view key, std::string message) {
    file_.warn(place_of(key), std::move(message));
}

void Keys::fail(std::string_view key, std::string message) {
    if (status_) status_ = file_.error(place_of(key), std::move(message));
}

Status Keys::finish() {
    std::vector<std::string_view> known;
    known.reserve(known_.size());
    for (const auto& [name, spelling] : known_) known.push_back(spelling);
    for (const PlistEntry& entry : plist_.entries) {
        // People write comments as keys.
        if (known_.contains(compared(entry.key)) || entry.key.starts_with("//")) continue;
        file_.warn(entry.key_place,
                   fmt::format("the key {} is ignored, as in {}{}", quote(entry.key), runtime(),
                               did_you_mean(nearest_name(entry.key, known))));
    }
    return status_;
}

} // namespace motes::detail::designer
