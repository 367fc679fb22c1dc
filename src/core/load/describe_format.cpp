#include "core/compile/compile.hpp"
#include "core/effect/reference.hpp"
#include "core/effect/schema.hpp"

#include <motes/effect_file.hpp>

namespace motes {

std::string effect_schema() {
    return detail::write_schema(detail::catalog());
}

std::string effect_reference() {
    return detail::write_reference(detail::catalog());
}

} // namespace motes
