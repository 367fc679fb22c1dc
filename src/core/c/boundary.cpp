#include "core/c/boundary.hpp"

#include "core/effect/no_memory.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string_view>

namespace motes::detail::c {
namespace {

/// Cuts it between two characters if it is too long. Takes no memory.
void set_text(motes_error& error, std::string_view text) {
    std::size_t size = std::min(text.size(), sizeof error.text - 1);
    while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
    error.text[text.copy(error.text, size)] = 0;
}

std::size_t stated_size(const void* growing) {
    constexpr std::size_t beyond_belief = 4096;
    std::size_t size = 0;
    std::memcpy(&size, growing, sizeof size);
    if (size == 0 || size % sizeof size != 0 || size > beyond_belief)
        misuse("a struct's struct_size must be its sizeof");
    return size;
}

} // namespace

motes_status fail(motes_status status, const Error& cause, motes_error* error) {
    if (error == nullptr) return status;
    set_text(*error, cause.text());
    error->line = cause.line;
    error->column = cause.column;
    return status;
}

motes_status fail(motes_status status, motes_error* error) noexcept {
    if (error != nullptr) set_text(*error, motes_status_text(status));
    return status;
}

motes_status status_of(const Status& outcome, motes_error* error, motes_status failure) {
    if (outcome) return MOTES_OK;
    if (outcome.error().message == no_memory_message) return fail(MOTES_OUT_OF_MEMORY, error);
    return fail(failure, outcome.error(), error);
}

#ifdef MOTES_HAS_EXCEPTIONS
motes_status fail_by_exception(motes_error* error) noexcept {
    const auto with = [&](motes_status status, const char* text) {
        if (error != nullptr) set_text(*error, text);
        return status;
    };
    try {
        throw;
    } catch (const Misuse& mistake) {
        return with(MOTES_INVALID_ARGUMENT, mistake.message);
    } catch (const std::bad_alloc&) {
        return fail(MOTES_OUT_OF_MEMORY, error);
    } catch (const std::length_error&) {
        return fail(MOTES_OUT_OF_MEMORY, error);
    } catch (const std::exception& other) {
        return with(MOTES_INTERNAL_ERROR, other.what());
    } catch (...) {
        return fail(MOTES_INTERNAL_ERROR, error);
    }
}
#endif

void read_growing(const void* array, std::size_t index, void* own, std::size_t own_size) {
    const std::size_t size = stated_size(array);
    const std::size_t known = std::min(size, own_size);
    const char* given = static_cast<const char*>(array) + index * size;
    if (std::any_of(given + known, given + size, [](char byte) { return byte != 0; }))
        misuse("a struct sets a field that this version of motes does not have");
    std::memcpy(own, given, known);
}

void write_growing(void* array, std::size_t index, const void* own, std::size_t own_size) {
    const std::size_t size = stated_size(array);
    char* to = static_cast<char*>(array) + index * size;
    std::memset(to, 0, size);
    std::memcpy(to, own, std::min(size, own_size));
    std::memcpy(to, &size, sizeof size);
}

} // namespace motes::detail::c

const char* motes_status_text(motes_status status) {
    switch (status) {
    case MOTES_OK: return "success";
    case MOTES_INVALID_ARGUMENT: return "an argument is null, not finite or out of its range";
    case MOTES_STALE_HANDLE: return "the instance has ended, or the body was removed";
    case MOTES_NOT_FOUND: return "there is no such thing";
    case MOTES_BAD_EFFECT: return "the effect cannot be read, or is not valid";
    case MOTES_BAD_SNAPSHOT: return "the snapshot is damaged, or does not fit";
    case MOTES_BUSY: return "the world cannot be used inside one of its callbacks";
    case MOTES_OUT_OF_MEMORY: return "out of memory";
    case MOTES_INTERNAL_ERROR: return "a callback threw an exception, or motes has a fault";
    case MOTES_OVER_BUDGET: return "the effect's budget refuses another instance";
    case MOTES_BAD_FILE: return "a file cannot be read or written";
    case MOTES_GRAPHICS_ERROR: return "the renderer has no context, or could not draw all";
    default: return "an unknown status";
    }
}
