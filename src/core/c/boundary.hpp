#pragma once

#include "core/memory/exceptions.hpp"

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

[[noreturn]] inline void misuse(const char* message) {
    throw_or_abort(Misuse{message});
}

/// Fills in the error, if it is not null, and returns the status.
motes_status fail(motes_status status, const Error& cause, motes_error* error);

/// Gives the error, if it is not null, the status's own text, and returns the status.
motes_status fail(motes_status status, motes_error* error) noexcept;

/// MOTES_OK, or as `fail`. A want of memory has its own status.
motes_status status_of(const Status& outcome, motes_error* error,
                       motes_status failure = MOTES_INVALID_ARGUMENT);

/// As `fail`, for the exception that is being handled.
motes_status fail_by_exception(motes_error* error) noexcept;

/// Runs a body that returns a status, or nothing if it has succeeded.
template <class Body>
motes_status run_for_status(Body body) {
    if constexpr (std::is_void_v<decltype(body())>) {
        body();
        return MOTES_OK;
    } else {
        return body();
    }
}

/// Runs the body of a call.
template <class Body>
motes_status guard(motes_error* error, Body body) noexcept {
    if (error != nullptr) {
        error->line = error->column = 0;
        error->text[0] = 0;
    }
#ifdef MOTES_HAS_EXCEPTIONS
    try {
        return run_for_status(body);
    } catch (...) {
        return fail_by_exception(error);
    }
#else
    return run_for_status(body);
#endif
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
    if (pointer == nullptr) misuse("a pointer is null that must not be");
    return pointer;
}

/// An array of the caller's, which may be null if it is empty.
template <class T>
std::span<T> span_of(T* items, std::size_t count) {
    return {count == 0 ? items : required(items), count};
}

/// Runs `make(Handle*&)`, with the caller's pointer null until that sets it.
template <class Handle, class Make>
motes_status create(Handle** handle, motes_error* error, Make make) noexcept {
    return guard(error, [&] {
        *required(handle) = nullptr;
        return make(*handle);
    });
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
    if (required(to)->struct_size != sizeof own) return write_growing(to, index, &own, sizeof own);
    to[index] = own;
    to[index].struct_size = sizeof own;
}

/// Gives the caller what `convert` makes of one of the items, if there is such a one.
template <class Items, class Growing, class Convert>
motes_status write_item(const Items& items, std::size_t index, Growing* to, Convert convert) {
    if (index >= items.size()) return MOTES_NOT_FOUND;
    write_struct(to, convert(items[index]));
    return MOTES_OK;
}

/// Gives the caller what `convert` makes of as many items as fit, and the count of all.
template <class Items, class To, class Convert>
void write_items(const Items& items, To* to, std::size_t capacity, std::size_t* count,
                 Convert convert) {
    required(count);
    for (std::size_t i = 0; i < items.size() && i < capacity; ++i) {
        if constexpr (requires { to->struct_size; }) {
            write_struct(to, convert(items[i]), i);
        } else {
            required(to)[i] = convert(items[i]);
        }
    }
    *count = items.size();
}

} // namespace motes::detail::c
