#include <motes/version.hpp>

namespace motes {

std::string_view version() {
    return MOTES_VERSION;
}

} // namespace motes
