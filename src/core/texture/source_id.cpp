#include "core/program/hashing.hpp"

#include <motes/texture.hpp>

namespace motes {

std::uint64_t source_id(std::string_view source) {
    return detail::combine(0, source);
}

} // namespace motes
