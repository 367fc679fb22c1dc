#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace motes {

/// A parameter's name as a number, which is the same in every effect and every release. A name
/// converts to one, so to spare that work keep it: `constexpr ParameterId heat = "heat";`.
struct ParameterId {
    std::uint64_t value = 0xcbf29ce484222325U; ///< The name's 64-bit FNV-1a hash.

    constexpr ParameterId() = default;
    template <std::convertible_to<std::string_view> Name>
    constexpr ParameterId(const Name& name) {
        for (const char c : std::string_view(name))
            value = (value ^ static_cast<std::uint8_t>(c)) * 0x100000001b3U;
    }

    bool operator==(const ParameterId&) const = default;
};

} // namespace motes
