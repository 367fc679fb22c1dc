#pragma once

#include "core/c/boundary.hpp"
#include "core/c/plain_data.hpp"
#include "core/memory/array.hpp"

#include <motes/compiled_effect.hpp>
#include <motes/world.hpp>

#include <cstddef>
#include <cstring>
#include <vector>

namespace motes::detail::c {

/// One for each emitter's `draw` and `head`, with no records.
[[nodiscard]] std::vector<Batch> batches_of(const CompiledEffect& effect);

} // namespace motes::detail::c

// NOLINTBEGIN(readability-identifier-naming): C names these.

struct motes_buffer {
    std::vector<std::byte> bytes{};
};

struct motes_effect {
    motes::CompiledEffect compiled;
    std::vector<motes::Error> import_warnings{};
    std::vector<motes::Batch> batches = motes::detail::c::batches_of(compiled);
};

struct motes_draw_list {
    motes::DrawList own{};
    motes::Camera camera{};
    motes::DrawStorage storage{}; ///< Empty in a world's own list.
};

struct motes_world {
    template <class T>
    using Array = motes::detail::Array<T>;

    struct Callback {
        Array<char> name{};
        motes_callback call = nullptr;
        void* user = nullptr;
    };

    /// Arguments and results in their C++ forms, kept so that a steady frame allocates nothing.
    struct Scratch {
        Array<motes::NewParticle> added{};
        Array<motes::ParticleChange> changed{};
        Array<motes::Instance> to_draw{};
        Array<motes::Camera> viewers{};
        // The C++ calls fill only standard vectors.
        std::vector<motes::Instance> instances{};
        std::vector<motes::Particle> particles{};
        std::vector<motes::Overlap> overlaps{};
        std::vector<motes::EffectCost> costs{};
    };

    motes::World world;
    motes::detail::Heap::Owner heap; ///< Of the world's allocator, for this and its arrays.
    motes_draw_list drawn{};
    int callbacks_running = 0;
    Array<Callback> callbacks{};
    motes_sweeper sweeper = nullptr;
    void* sweeper_user = nullptr;
    mutable Scratch scratch{};
};

// NOLINTEND(readability-identifier-naming)

namespace motes::detail::c {

/// Marks the time in which the host's code runs inside a world.
class InCallback {
public:
    explicit InCallback(motes_world& world) : running_(world.callbacks_running) { ++running_; }
    InCallback(const InCallback&) = delete;
    InCallback& operator=(const InCallback&) = delete;
    ~InCallback() { --running_; }

private:
    int& running_;
};

/// Fills one of a world's arrays with `make(index)`.
template <class T, class Make>
std::span<const T> fill_array(const motes_world& world, Array<T>& array, std::size_t count,
                              Make make) {
    const HeapScope scope(world.heap.get());
    array.resize(count);
    for (std::size_t i = 0; i < count; ++i) array[i] = make(i);
    return array;
}

template <class T>
void fill_buffer(motes_buffer* buffer, const T& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    required(buffer)->bytes.assign(bytes.begin(), bytes.end());
}

/// False if the bytes are not a whole number of items.
template <class Items>
bool read_buffer(const motes_buffer& buffer, Items& items) {
    constexpr std::size_t each = sizeof(typename Items::value_type);
    items.resize(buffer.bytes.size() / each);
    if (!items.empty())
        std::memcpy(static_cast<void*>(items.data()), buffer.bytes.data(), items.size() * each);
    return buffer.bytes.size() % each == 0;
}

inline void give_image(const Image& image, uint32_t* width, uint32_t* height,
                       motes_buffer* pixels) {
    *required(width) = image.width;
    *required(height) = image.height;
    fill_buffer(pixels, image.pixels);
}

/// The camera that is given, or else the one that the list was made for.
inline Camera camera_of(const motes_draw_list* list, const motes_camera* given) {
    const Camera& own = required(list)->camera;
    return given != nullptr ? from_c(*given) : own;
}

/// Runs `act(World&)`, unless the call comes from a callback. It returns a status, nothing, or
/// whether its arguments were valid.
template <class Handle, class Act>
motes_status with_world(Handle* handle, motes_error* error, Act act) noexcept {
    return guard(error, [&]() -> motes_status {
        if (required(handle)->callbacks_running != 0) return fail(MOTES_BUSY, error);
        if constexpr (std::is_same_v<decltype(act(handle->world)), bool>) {
            return act(handle->world) ? MOTES_OK : MOTES_INVALID_ARGUMENT;
        } else {
            return run_for_status([&] { return act(handle->world); });
        }
    });
}

template <class Handle, class Act>
motes_status with_world(Handle* handle, Act act) noexcept {
    return with_world(handle, nullptr, act);
}

/// What `read(const World&)` returns, or 0.
template <class Read>
auto read_world(const motes_world* world, Read read) noexcept {
    decltype(read(world->world)) value{};
    with_world(world, [&](const World& own) { value = read(own); });
    return value;
}

/// As `with_world`, if the instance is playing. An `act` that returns a `bool` refuses a stale
/// handle by itself, so that is looked for only after a refusal.
template <class Handle, class Act>
motes_status with_instance(Handle* handle, motes_instance instance, motes_error* error,
                           Act act) noexcept {
    return with_world(handle, error, [&](auto& own) -> motes_status {
        if constexpr (std::is_same_v<decltype(act(own)), bool>) {
            if (act(own)) return MOTES_OK;
            return own.is_playing({instance}) ? MOTES_INVALID_ARGUMENT : MOTES_STALE_HANDLE;
        } else {
            if (!own.is_playing({instance})) return fail(MOTES_STALE_HANDLE, error);
            return run_for_status([&] { return act(own); });
        }
    });
}

template <class Handle, class Act>
motes_status with_instance(Handle* handle, motes_instance instance, Act act) noexcept {
    return with_instance(handle, instance, nullptr, act);
}

} // namespace motes::detail::c
