#include "effect/fault.hpp"

namespace motes::detail {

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
