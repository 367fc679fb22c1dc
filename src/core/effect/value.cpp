#include <motes/value.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace motes {
namespace {

template <class... Parts>
std::vector<Value> list_of(Parts... parts) {
    std::vector<Value> list;
    list.reserve(sizeof...(parts));
    (list.push_back(std::move(parts)), ...);
    return list;
}

bool has_equal_key_shapes(const Value& a, const Value& b) {
    for (std::size_t key = 0; key < std::max(a.key_shapes.size(), b.key_shapes.size()); ++key) {
        if (a.key_shape(key) != b.key_shape(key)) return false;
    }
    return true;
}

} // namespace

Value::Value(std::string source) {
    if (const auto color = parse_color(source)) {
        *this = *color;
    } else {
        form = Form::text;
        text = std::move(source);
    }
}

Value::Value(Vec3 constant) : Value(constant.x, constant.y, constant.z) {}

Value::Value(Color constant) : Value(constant.r, constant.g, constant.b, constant.a) {}

Value::Value(Value x, Value y) : form(Form::vector), parts(list_of(std::move(x), std::move(y))) {}

Value::Value(Value x, Value y, Value z)
    : form(Form::vector), parts(list_of(std::move(x), std::move(y), std::move(z))) {}

Value::Value(Value r, Value g, Value b, Value a)
    : form(Form::vector), parts(list_of(std::move(r), std::move(g), std::move(b), std::move(a))) {}

Value Value::range(Value min, Value max) {
    Value value;
    value.form = Form::range;
    value.parts = list_of(std::move(min), std::move(max));
    return value;
}

Value Value::choose(std::vector<Value> options) {
    Value value;
    value.form = Form::choice;
    value.parts = std::move(options);
    return value;
}

Value Value::curve(std::vector<std::pair<float, Value>> keys, Ease ease, std::string over) {
    Value value;
    value.form = Form::curve;
    value.ease = ease;
    value.text = std::move(over);
    for (auto& [time, key] : keys) {
        value.times.push_back(time);
        value.parts.push_back(std::move(key));
    }
    return value;
}

Value Value::with_key(std::size_t key, KeyShape shape) const {
    Value value = *this;
    // One place past the last key is enough for validation to refuse it.
    key = std::min(key, parts.size());
    if (key >= key_shapes.size()) value.key_shapes.resize(key + 1);
    value.key_shapes[key] = std::move(shape);
    return value;
}

KeyShape Value::key_shape(std::size_t key) const {
    return key < key_shapes.size() ? key_shapes[key] : KeyShape{};
}

bool Value::has_tangents() const {
    const auto is_sloped = [](const KeyShape& key) { return !key.in.empty() || !key.out.empty(); };
    return std::ranges::any_of(key_shapes, is_sloped) ||
           std::ranges::any_of(parts, &Value::has_tangents);
}

bool Value::operator==(const Value& other) const {
    if (form != other.form) return false;
    switch (form) {
    case Form::unset: return true;
    case Form::number: return number == other.number;
    case Form::text: return text == other.text;
    case Form::vector:
    case Form::range:
    case Form::choice: return parts == other.parts;
    case Form::curve:
        return ease == other.ease && text == other.text && times == other.times &&
               parts == other.parts && has_equal_key_shapes(*this, other);
    }
    return false;
}

std::optional<Color> parse_color(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    const std::size_t size = text.size();
    if (size != 3 && size != 4 && size != 6 && size != 8) return std::nullopt;

    const std::size_t digits = size <= 4 ? 1 : 2;
    std::array<float, 4> channels{1, 1, 1, 1};
    for (std::size_t i = 0; i < size / digits; ++i) {
        const char* first = text.data() + i * digits;
        unsigned level = 0;
        if (std::from_chars(first, first + digits, level, 16).ptr != first + digits) {
            return std::nullopt;
        }
        channels[i] = static_cast<float>(digits == 1 ? level * 17 : level) / 255.0F;
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

} // namespace motes
