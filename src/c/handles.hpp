#pragma once

#include "c/boundary.hpp"

#include <motes/compiled_effect.hpp>
#include <motes/world.hpp>

#include <cstddef>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): C names these.

struct motes_buffer {
    std::vector<std::byte> bytes{};
};

struct motes_effect {
    motes::CompiledEffect compiled;
    std::vector<std::string> emitter_names{}; ///< Each with a null at its end.
};

struct motes_draw_list {
    motes::DrawList own{};
    motes::Camera camera{};
};

struct motes_world {
    motes::World world;
    motes_draw_list drawn{};
    int callbacks_running = 0;
    std::vector<motes::NewParticle> added{}; ///< Scratch, so that a steady frame allocates nothing.
    std::vector<motes::ParticleChange> changed{};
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

/// Runs `act(World&)`, unless the call comes from a callback. It returns a status, nothing, or
/// whether its arguments were valid.
template <class Handle, class Act>
motes_status with_world(Handle* handle, motes_error* error, Act act) noexcept {
    return guard(error, [&]() -> motes_status {
        if (required(handle)->callbacks_running != 0) return fail(MOTES_BUSY, error);
        using Outcome = decltype(act(handle->world));
        if constexpr (std::is_void_v<Outcome>) {
            act(handle->world);
            return MOTES_OK;
        } else if constexpr (std::is_same_v<Outcome, bool>) {
            return act(handle->world) ? MOTES_OK : MOTES_INVALID_ARGUMENT;
        } else {
            return act(handle->world);
        }
    });
}

template <class Handle, class Act>
motes_status with_world(Handle* handle, Act act) noexcept {
    return with_world(handle, nullptr, act);
}

/// Likewise, if the instance is playing.
template <class Handle, class Act>
motes_status with_instance(Handle* handle, motes_instance instance, motes_error* error,
                           Act act) noexcept {
    const motes_status found = with_world(handle, error, [&](const World& world) {
        return world.is_playing({instance}) ? motes_status{MOTES_OK}
                                            : fail(MOTES_STALE_HANDLE, error);
    });
    return found == MOTES_OK ? with_world(handle, error, act) : found;
}

template <class Handle, class Act>
motes_status with_instance(Handle* handle, motes_instance instance, Act act) noexcept {
    return with_instance(handle, instance, nullptr, act);
}

/// Runs `make(Handle*&)`, with the caller's pointer null until that sets it.
template <class Handle, class Make>
motes_status create(Handle** handle, motes_error* error, Make make) noexcept {
    return guard(error, [&] {
        *required(handle) = nullptr;
        return make(*handle);
    });
}

} // namespace motes::detail::c
