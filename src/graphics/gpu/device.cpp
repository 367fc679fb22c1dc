#include "graphics/gpu/device.hpp"

#include "core/world/execution_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace motes::detail {

Device::Session::Session(Device& device) : device_(device) {
    if (device.sessions_++ == 0) device.opened_ = device.gpu_->begin();
}

Device::Session::~Session() {
    if (--device_.sessions_ == 0 && device_.opened_) device_.gpu_->end();
}

// Shaders count words in 32 bits, and some drivers count bytes so. No kernel has an invocation for
// less than four words.
std::size_t Device::most_bytes() const {
    const std::uint64_t groups = std::min<std::uint64_t>(limits_.groups, 0xffff);
    return static_cast<std::size_t>(std::min<std::uint64_t>(
        {limits_.buffer_bytes, 0x7fffffff, groups * groups * tile_rows * sizeof(Words4)}));
}

Status Device::reserve(DeviceArray& array, std::size_t bytes, Gpu::Use use) {
    if (array.bytes >= bytes) return {};
    if (bytes > most_bytes()) {
        return Error{fmt::format("it needs a buffer of {} bytes, and the driver's limit is {}",
                                 bytes, most_bytes())};
    }
    array = {};
    auto buffer = gpu_->allocate(bytes, use);
    if (!buffer) return buffer.error();
    array = {*std::move(buffer), bytes};
    return {};
}

Result<DeviceKernel> Device::compile(ShaderSource source) {
    const std::size_t bytes = sizeof(KernelArguments) + source.numbers.vectors * sizeof(Words4);
    if (bytes > limits_.uniform_bytes) {
        return Error{fmt::format("it needs {} bytes of uniforms, and the driver's limit is {}",
                                 bytes, limits_.uniform_bytes)};
    }
    // A driver may take minutes over more. The presets' longest has an eighth of this.
    constexpr std::size_t max_source_bytes = std::size_t{1} << 20U;
    if (source.text.size() > max_source_bytes) {
        return Error{fmt::format("its shader has {} bytes, and the limit is {}", source.text.size(),
                                 max_source_bytes)};
    }
    auto compiled = gpu_->compile(source.text);
    if (!compiled) return compiled.error();
    return DeviceKernel{*std::move(compiled), std::move(source.numbers)};
}

Status Device::prepare(UtilityKernel utility) {
    auto& kernel = utilities_[static_cast<std::size_t>(utility)];
    if (!kernel) kernel = compile(print_shader(utility));
    return *kernel ? Status{} : kernel->error();
}

DeviceEffect& Device::shared_by(const std::shared_ptr<const EffectProgram>& effect) {
    DeviceEffect& shared = effects_[effect.get()];
    if (shared.program.expired()) shared = {effect};
    return shared;
}

Result<const DeviceKernel*> Device::kernel(const std::shared_ptr<const EffectProgram>& effect,
                                           const EmitterProgram& emitter,
                                           const ParticleProgram& particles, Role role,
                                           const Style& style) {
    auto& kernels = shared_by(effect).kernels;
    auto found = kernels.find({&particles, role, &style});
    if (found == kernels.end()) {
        found = kernels
                    .emplace(std::tuple(&particles, role, &style),
                             compile(print_shader(*effect, emitter, particles, role, style)))
                    .first;
    }
    if (!found->second) return found->second.error();
    return &*found->second;
}

Result<const Gpu::Buffer*> Device::tables(const std::shared_ptr<const EffectProgram>& effect) {
    DeviceArray& tables = shared_by(effect).tables;
    const auto bytes = std::as_bytes(std::span(effect->tables));
    if (tables.bytes != bytes.size()) {
        if (const Status room = reserve(tables, bytes.size()); !room) return room.error();
        gpu_->write(*tables.buffer, bytes);
    }
    return tables.get();
}

void Device::sweep() {
    std::erase_if(effects_, [](const auto& entry) { return entry.second.program.expired(); });
}

void Device::run(UtilityKernel utility, const Launch& launch, std::size_t invocations) {
    uniforms_.clear();
    append_words(uniforms_, launch.arguments);
    dispatch(**utilities_[static_cast<std::size_t>(utility)], launch, invocations);
}

// What is the same for all particles is computed here, once, and so has the processor's bits.
void Device::run(const DeviceKernel& kernel, const Launch& launch, std::size_t invocations,
                 ExecutionContext& context, const InstanceState& instance,
                 const EmitterState& emitter) {
    uniforms_.clear();
    append_words(uniforms_, launch.arguments);
    for (const auto& [program, operands] : kernel.numbers.parts) {
        context.begin(*program, instance, emitter);
        for (const Operand operand : operands)
            append_words(uniforms_, context.interpreter().values(operand)[0]);
    }
    dispatch(kernel, launch, invocations);
}

std::array<std::uint32_t, 2> Device::groups_for(std::size_t invocations) const {
    const auto groups = static_cast<std::uint32_t>(
        std::max<std::size_t>((invocations + tile_rows - 1) / tile_rows, 1));
    const std::uint32_t lines = (groups - 1) / limits_.groups + 1;
    return {(groups + lines - 1) / lines, lines};
}

void Device::dispatch(const DeviceKernel& kernel, const Launch& launch, std::size_t invocations) {
    uniforms_.resize(sizeof(KernelArguments) / 4 + 4 * kernel.numbers.vectors);
    gpu_->run({.kernel = kernel.compiled.get(),
               .groups = groups_for(invocations),
               .indirect = launch.indirect_offset ? launch.buffers[binding::tallies] : nullptr,
               .indirect_offset = launch.indirect_offset.value_or(0),
               .uniforms = uniforms_,
               .table = launch.table,
               .buffers = launch.buffers});
}

} // namespace motes::detail
