#include "backend.hpp"

#include "console.hpp"

#include <motes/gl_gpu.hpp>

namespace motes::cli {
namespace {

std::shared_ptr<Gpu> gpu_or_warning(const Result<std::shared_ptr<Gpu>>& gpu) {
    if (gpu) return *gpu;
    warn({"everything runs on the CPU: " + gpu.error().message});
    return nullptr;
}

} // namespace

std::shared_ptr<Gpu> open_backend(Backend backend) {
    return backend == Backend::gpu ? gpu_or_warning(gl::open_gpu()) : nullptr;
}

HeadlessBackend::HeadlessBackend(Backend backend) {
    if (backend != Backend::gpu) return;
    auto context = gl::Offscreen::create();
    if (context) context_ = std::move(*context);
    gpu_ = gpu_or_warning(context ? gl::open_gpu() : context.error());
}

void warn_of_fallbacks(std::span<const Error> fallbacks, const std::string& effect) {
    for (const Error& fallback : fallbacks) warn({fallback.message, effect});
}

} // namespace motes::cli
