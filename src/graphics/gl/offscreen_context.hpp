#pragma once

#include <motes/gl_offscreen.hpp>
#include <motes/result.hpp>

#include <memory>

namespace motes::gl::detail {

/// A context that shows nothing: WGL's on Windows, CGL's on macOS, and elsewhere EGL's.
class OffscreenContext {
public:
    /// Leaves it current.
    static Result<std::unique_ptr<OffscreenContext>> create(Api api);

    OffscreenContext() = default;
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    virtual ~OffscreenContext() = default;

    virtual Status make_current() const = 0;
};

} // namespace motes::gl::detail
