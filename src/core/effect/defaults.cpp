#include "core/effect/defaults.hpp"

namespace motes::detail {

std::optional<Json> default_json(const Field& field) {
    if (field.required || field.type == FieldType::name) return std::nullopt;
    if (field.type == FieldType::word) return Json::string(field.words.front());
    if (!field.formula.empty()) return Json::string(field.formula);
    const auto [x, y, z] = field.initial;
    const bool three = field.type == FieldType::vector || field.type == FieldType::color ||
                       field.type == FieldType::tint;
    return write(three ? Value(x, y, z) : Value(x), field);
}

} // namespace motes::detail
