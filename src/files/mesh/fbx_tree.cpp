#include "files/mesh/fbx_tree.hpp"

#include "core/effect/little_endian.hpp"
#include "core/effect/suggest.hpp"
#include "files/mesh/refusal.hpp"
#include "files/mesh/text_numbers.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>

namespace motes::detail {
namespace {

using FbxForm = FbxValue::Form;

/// Of the number at the start of the bytes. An array's type is its numbers' in lower case.
double binary_number(char type, std::string_view bytes) {
    const std::size_t size = fbx_number_size(type);
    const std::uint64_t bits = little_endian(bytes, 0, size);
    if (type == 'D' || type == 'd') return std::bit_cast<double>(bits);
    if (type == 'F' || type == 'f') return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const std::size_t spare = 64 - 8 * size;
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
}

std::vector<double> read_text_array(const FbxNode& node, std::string_view text) {
    const auto parts_numbers = [](char c) {
        return c == ',' || static_cast<unsigned char>(c) <= ' ';
    };
    std::vector<double> numbers;
    for (auto at = text.begin();
         (at = std::find_if_not(at, text.end(), parts_numbers)) != text.end();) {
        const auto start = std::exchange(at, std::find_if(at, text.end(), parts_numbers));
        const std::optional<double> number = parse_real({start, at});
        if (!number) node.refuse("has " + quote({start, at}) + " in place of a number");
        numbers.push_back(*number);
    }
    return numbers;
}

std::string inflated(const FbxNode& node, std::string_view packed, std::size_t size) {
    constexpr std::size_t most_from_a_byte = 1032;
    if (size / most_from_a_byte > packed.size()) node.refuse("is too short for its array");
    std::string bytes(size, '\0');
    auto found = static_cast<uLongf>(size);
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &found,
                                  reinterpret_cast<const Bytef*>(packed.data()),
                                  static_cast<uLong>(packed.size()));
    if (size > 0 && (status != Z_OK || found != size)) node.refuse("has a damaged array");
    return bytes;
}

} // namespace

std::size_t fbx_number_size(char type) {
    switch (type) {
    case 'C':
    case 'B':
    case 'c':
    case 'b': return 1;
    case 'Y': return 2;
    case 'I':
    case 'F':
    case 'i':
    case 'f': return 4;
    case 'L':
    case 'D':
    case 'l':
    case 'd': return 8;
    default: return 0;
    }
}

void FbxNode::refuse(const std::string& cause) const {
    refuse_mesh((name.empty() ? "it" : quote(name)) + ' ' + cause, line);
}

std::span<const FbxNode> FbxNode::all(std::string_view child) const {
    return std::ranges::equal_range(children, child, {}, &FbxNode::name);
}

const FbxNode* FbxNode::find(std::string_view child) const {
    const std::span<const FbxNode> found = all(child);
    return found.empty() ? nullptr : found.data();
}

const FbxNode& FbxNode::get(std::string_view child) const {
    const FbxNode* found = find(child);
    if (found == nullptr) refuse("has no " + quote(child));
    return *found;
}

double FbxNode::real(std::size_t index) const {
    constexpr std::size_t most_digits = 400; // A value may be read many times.
    const FbxValue value = index < values.size() ? values[index] : FbxValue{};
    if (value.form == FbxForm::scalar) return binary_number(value.type, value.bytes);
    const bool is_word = value.form == FbxForm::word && value.bytes.size() <= most_digits;
    const std::optional<double> number = is_word ? parse_real(value.bytes) : std::nullopt;
    if (!number) refuse("lacks a number");
    return *number;
}

std::int64_t FbxNode::whole(std::size_t index) const {
    const double number = real(index);
    // A double does not hold every id.
    const FbxValue& value = values[index];
    if (value.type == 'L') return static_cast<std::int64_t>(little_endian(value.bytes, 0, 8));
    if (const auto exact = value.form == FbxForm::word ? parse_whole(value.bytes) : std::nullopt)
        return *exact;
    const bool fits = std::abs(number) < 1e15;
    if (!fits) refuse("has a number that is out of range");
    return static_cast<std::int64_t>(number);
}

std::string_view FbxNode::string(std::size_t index) const {
    if (index >= values.size() || values[index].form != FbxForm::string) refuse("lacks a string");
    return values[index].bytes;
}

std::vector<double> FbxNode::array(std::size_t& allowance) const {
    if (values.empty() || values[0].form < FbxForm::text_array) refuse("lacks an array");
    const FbxValue& value = values[0];
    if (value.form == FbxForm::text_array) return read_text_array(*this, value.bytes);
    if (value.count > allowance) refuse("has too many numbers");
    allowance -= value.count;
    const std::size_t size = fbx_number_size(value.type);
    const bool packed = value.form == FbxForm::deflated_array;
    const std::string unpacked = packed ? inflated(*this, value.bytes, value.count * size) : "";
    const std::string_view bytes = packed ? unpacked : value.bytes;
    if (bytes.size() != value.count * size) refuse("is too short for its array");
    std::vector<double> numbers(value.count);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = binary_number(value.type, bytes.substr(i * size));
    return numbers;
}

} // namespace motes::detail
