#pragma once

#include <motes/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace motes {

class World;

namespace detail {
class Accelerator;
class Instances;
class Simulation;
} // namespace detail

/// What simulates an instance's particles and packs them for drawing.
enum class Backend : std::uint8_t { cpu, gpu };

/// All that a world needs of a graphics API in order to run compute shaders. `gl::open_gpu` makes
/// one for OpenGL, and a host only passes it on in `WorldSettings`.
///
/// A world calls it only on the thread that called the world. Commands take effect in order: each
/// sees all that those before it have written.
class Gpu {
public:
    struct Limits {
        std::size_t buffer_bytes = 0;  ///< That a shader can address in one buffer.
        std::size_t uniform_bytes = 0; ///< Of one dispatch.
        std::uint32_t groups = 0;      ///< Along either side of one dispatch.
    };

    /// Memory on the device. Like a kernel, it is destroyed before its `Gpu`, at any time.
    class Buffer {
    public:
        virtual ~Buffer() = default;
        /// What a renderer knows it by: see `GpuRecords`.
        [[nodiscard]] virtual std::uint32_t name() const = 0;
    };

    /// A compiled shader.
    class Kernel {
    public:
        virtual ~Kernel() = default;
    };

    enum class Use : std::uint8_t {
        work,   ///< Shaders read and write it.
        report, ///< It is copied to, and read once `has_arrived` says so.
    };

    static constexpr std::uint32_t group_size = 256; ///< Invocations, along x.
    static constexpr std::size_t shared_bytes =
        9 * std::size_t{1024}; ///< That a group needs at most.
    static constexpr std::size_t storage_bindings = 8;

    struct Dispatch {
        const Kernel* kernel = nullptr;
        std::array<std::uint32_t, 2> groups{1, 1};
        /// If it is not null, three integers at this offset in it take the place of `groups`.
        const Buffer* indirect = nullptr;
        std::size_t indirect_offset = 0;
        std::span<const std::uint32_t> uniforms{}; ///< For the uniform block at binding 0.
        std::span<const std::uint32_t> table{};    ///< For the storage block at binding 0.
        /// For the storage blocks from binding 1 on. The kernel touches none that is null.
        std::array<const Buffer*, storage_bindings - 1> buffers{};
    };

    virtual ~Gpu() = default;

    [[nodiscard]] virtual Limits limits() const = 0;

    /// The calls below come between a `begin` that has succeeded and its `end`, which gives the
    /// host its state back and lets it draw from the buffers. Pairs do not nest.
    virtual Status begin() = 0;
    virtual void end() = 0;

    /// The source is GLSL 4.30. Equal sources may share a kernel.
    virtual Result<std::shared_ptr<const Kernel>> compile(std::string_view source) = 0;

    /// What it holds at first is not defined.
    virtual Result<std::unique_ptr<Buffer>> allocate(std::size_t bytes, Use use) = 0;

    virtual void run(const Dispatch& dispatch) = 0;

    /// These three work on the first bytes of a buffer. `read` waits for the device.
    virtual void write(Buffer& to, std::span<const std::byte> bytes) = 0;
    virtual void copy(const Buffer& from, Buffer& to, std::size_t bytes) = 0;
    virtual void read(const Buffer& from, std::span<std::byte> bytes) = 0;

    /// Whether the last copy to a report is done, so that `read` will not wait.
    [[nodiscard]] virtual bool has_arrived(const Buffer& report) = 0;

protected:
    /// It is in the library motes::gpu, and so brings the backend into a program.
    Gpu();

private:
    friend class World;

    // As a virtual function, this would make a core that is built with UBSan need that library.
    std::unique_ptr<detail::Accelerator> (*accelerate_)(std::shared_ptr<Gpu> self,
                                                        detail::Simulation& simulation,
                                                        detail::Instances& instances);
};

} // namespace motes
