#pragma once

#include <motes/motes.h>
#include <motes/result.hpp>

#include <cstddef>
#include <span>
#include <type_traits>

// What each call from C goes through: the checks of its arguments, and the end of all exceptions.
namespace motes::detail::c {

/// A caller's mistake. It is thrown by the checks here, and never gets past `guard`.
struct Misuse {
    const char* message;
};

/// Fills in the error, if it is not null, and returns the status.
motes_status fail(motes_status status, const Error& cause, motes_error* error);

/// Likewise, with the status's own text.
motes_status fail(motes_status status, motes_error* error) noexcept;

/// MOTES_OK, or as `fail`. A want of memory has its own status.
motes_status status_of(const Status& outcome, motes_error* error,
                       motes_status failure = MOTES_INVALID_ARGUMENT);

/// As `fail`, for the exception that is being handled.
motes_status fail_by_exception(motes_error* error) noexcept;

/// Runs the body of a call. One that returns nothing has succeeded.
template <class Body>
motes_status guard(motes_error* error, Body body) noexcept {
    if (error != nullptr) {
        error->line = error->column = 0;
        error->text[0] = 0;
    }
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return MOTES_OK;
        } else {
            return body();
        }
    } catch (...) {
        return fail_by_exception(error);
    }
}

template <class Body>
motes_status guard(Body body) noexcept {
    return guard(nullptr, body);
}

/// Runs the body of a call that returns no status. Any failure gives 0.
template <class Body>
auto or_zero(Body body) noexcept {
    decltype(body()) value{};
    guard([&] { value = body(); });
    return value;
}

template <class T>
T* required(T* pointer) {
    if (pointer == nullptr) throw Misuse{"a pointer is null that must not be"};
    return pointer;
}

/// An array of the caller's, which may be null if it is empty.
template <class T>
std::span<T> span_of(T* items, std::size_t count) {
    return {count == 0 ? items : required(items), count};
}

/// These copy the part that both sides know of element `index` in the caller's array of structs
/// that can grow. What only the reader knows is 0, and what only the caller knows must be. A field
/// that is added to such a struct must start at or past its old size, and not in its padding.
void read_growing(const void* array, std::size_t index, void* own, std::size_t own_size);
void write_growing(void* array, std::size_t index, const void* own, std::size_t own_size);

/// Null gives all the defaults.
template <class Growing>
Growing read_struct(const Growing* given, std::size_t index = 0) {
    Growing own{};
    if (given != nullptr) read_growing(given, index, &own, sizeof own);
    return own;
}

template <class Growing>
void write_struct(Growing* to, const Growing& own, std::size_t index = 0) {
    write_growing(required(to), index, &own, sizeof own);
}

} // namespace motes::detail::c
