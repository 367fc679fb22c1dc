#pragma once

#include <utility>

namespace motes::detail {

/// Calls a function at the end of its scope.
template <class Call>
struct Finally {
    explicit Finally(Call given) : call(std::move(given)) {}
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;
    ~Finally() { call(); }

    Call call;
};

} // namespace motes::detail
