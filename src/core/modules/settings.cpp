#include "core/modules/settings.hpp"

#include "core/program/trace_value.hpp"

#include <algorithm>

namespace motes::detail {

Parts Settings::parts(const Field& field) const {
    if (const Value* value = find(field))
        return trace_value(*value, field, place_of(field), scope_);
    if (!field.formula.empty())
        return trace_value(std::string(field.formula), field, place_of(field), scope_);
    const auto [x, y, z] = field.initial;
    return field.type == FieldType::vector ? Parts(Vector{x, y, z}) : Parts(x);
}

Vector Settings::vector(const Field& field) const {
    Vector value = parts(field).vector();
    if (flat()) value.z = 0.0F;
    return value;
}

bool Settings::flag(const Field& field) const {
    const Value* value = find(field);
    return (value != nullptr ? value->number : field.initial[0]) != 0;
}

std::string_view Settings::text(const Field& field) const {
    if (const Value* value = find(field)) return value->text;
    return field.words.empty() ? std::string_view() : field.words.front();
}

TableRow Settings::constant_row(std::size_t index) const {
    TableRow row{};
    std::ranges::copy(tables_.subspan((table_.first + index) * row.size(), row.size()),
                      row.begin());
    return row;
}

void Settings::fail(const Field& field, std::string message) const {
    scope_.tracer().fail(place_of(field), std::move(message));
}

void Settings::fail(std::string message) const {
    scope_.tracer().fail(place_, std::move(message));
}

const Value* Settings::find(const Field& field) const {
    const auto found = std::ranges::find(values_, field.name, &NamedValue::name);
    return found == values_.end() ? nullptr : &found->value;
}

Place Settings::place_of(const Field& field) const {
    return place_.inner(std::string(".").append(field.name));
}

} // namespace motes::detail
