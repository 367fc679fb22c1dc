#pragma once

#include <motes/gl_offscreen.hpp>
#include <motes/gpu.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace motes::cli {

/// For `Backend::gpu`, that of the current context. If it has none, this warns and gives null.
[[nodiscard]] std::shared_ptr<Gpu> open_backend(Backend backend);

/// Likewise, with a context of its own.
class HeadlessBackend {
public:
    explicit HeadlessBackend(Backend backend);

    /// Worlds that have it must end before this does.
    [[nodiscard]] const std::shared_ptr<Gpu>& gpu() const { return gpu_; }

private:
    std::optional<gl::Offscreen> context_;
    std::shared_ptr<Gpu> gpu_;
};

/// Prints each as a warning about the effect.
void warn_of_fallbacks(std::span<const Error> fallbacks, const std::string& effect);

} // namespace motes::cli
