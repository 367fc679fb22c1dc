#include "core/effect/fault.hpp"

namespace motes::detail {

Finding refuse(std::string message) {
    return Fault{.message = std::move(message)};
}

Finding refuse_name(std::string_view name, std::string message) {
    return Fault{.field = std::string(name), .message = std::move(message), .in_name = true};
}

Finding within(std::string_view name, Finding finding) {
    if (finding) {
        std::string& path = finding->field;
        if (!path.empty() && path.front() != '[') path.insert(0, 1, '.');
        path.insert(0, name);
    }
    return finding;
}

Finding within(std::size_t index, Finding finding) {
    if (!finding) return finding;
    return within('[' + std::to_string(index) + ']', std::move(finding));
}

} // namespace motes::detail
