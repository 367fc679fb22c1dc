#pragma once

#include "core/effect/field.hpp"
#include "core/effect/layout.hpp"

#include <motes/value.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

// Each `write` gives what the `read` of the same type takes. The value must be valid.
namespace motes::detail {

[[nodiscard]] Json write(float number, const Field& field);
[[nodiscard]] Json write(std::int32_t number, const Field& field);
[[nodiscard]] Json write(std::uint32_t number, const Field& field);
[[nodiscard]] Json write(bool flag, const Field& field);
[[nodiscard]] Json write(const std::string& text, const Field& field);
[[nodiscard]] Json write(const Value& value, const Field& field);

template <class Word>
    requires std::is_enum_v<Word>
[[nodiscard]] Json write(Word word, const Field& field) {
    return Json::string(field.words[static_cast<std::size_t>(word)]);
}

} // namespace motes::detail
