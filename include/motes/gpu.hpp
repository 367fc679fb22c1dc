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
    /// The largest sizes that the device takes.
    struct Limits {
        std::size_t buffer_bytes = 0;  ///< The most that a shader can address in one buffer.
        std::size_t uniform_bytes = 0; ///< The most uniforms for one dispatch.
        std::uint32_t groups = 0;      ///< The most work groups along either side of one dispatch.
    };

    /// Memory on the device. It may be destroyed at any time before its `Gpu` is.
    class Buffer {
    public:
        virtual ~Buffer() = default;
        /// The buffer's name in the graphics API, as `GpuRecords::buffer` gives it to a renderer.
        [[nodiscard]] virtual std::uint32_t name() const = 0;
    };

    /// A compiled compute shader. It may be destroyed at any time before its `Gpu` is.
    class Kernel {
    public:
        virtual ~Kernel() = default;
    };

    /// What a buffer is for.
    enum class Use : std::uint8_t {
        work,   ///< Shaders read and write the buffer.
        report, ///< A readback: the target of `copy`, to be read once `has_arrived` says so.
    };

    static constexpr std::uint32_t group_size = 256; ///< The invocations of a work group, along x.
    /// The most shared memory that a work group needs.
    static constexpr std::size_t shared_bytes = 9 * std::size_t{1024};
    static constexpr std::size_t storage_bindings = 8;

    /// One run of a kernel.
    struct Dispatch {
        const Kernel* kernel = nullptr;
        std::array<std::uint32_t, 2> groups{1, 1};
        /// If not null, three integers at `indirect_offset` in this buffer take the place of
        /// `groups`.
        const Buffer* indirect = nullptr;
        std::size_t indirect_offset = 0;
        std::span<const std::uint32_t> uniforms{}; ///< For the uniform block at binding 0.
        std::span<const std::uint32_t> table{};    ///< For the storage block at binding 0.
        /// For the storage blocks from binding 1 on. The kernel touches none that is null.
        std::array<const Buffer*, storage_bindings - 1> buffers{};
    };

    virtual ~Gpu() = default;

    /// The largest sizes that the device takes.
    [[nodiscard]] virtual Limits limits() const = 0;

    /// Saves the host's graphics state. Buffers and kernels are made and used only between a
    /// `begin` that has succeeded and its `end`. Pairs do not nest.
    virtual Status begin() = 0;

    /// Gives the host its graphics state back, and lets it draw from the buffers.
    virtual void end() = 0;

    /// Compiles a compute shader in GLSL 4.30. Equal sources may share a kernel.
    virtual Result<std::shared_ptr<const Kernel>> compile(std::string_view source) = 0;

    /// Makes a buffer, whose first contents are not defined.
    virtual Result<std::unique_ptr<Buffer>> allocate(std::size_t bytes, Use use) = 0;

    /// Dispatches a kernel.
    virtual void run(const Dispatch& dispatch) = 0;

    /// Writes the first bytes of a buffer.
    virtual void write(Buffer& to, std::span<const std::byte> bytes) = 0;

    /// Copies the first bytes of one buffer to another.
    virtual void copy(const Buffer& from, Buffer& to, std::size_t bytes) = 0;

    /// Waits for the device, and reads the first bytes of a buffer.
    virtual void read(const Buffer& from, std::span<std::byte> bytes) = 0;

    /// Whether the last copy to a buffer of `Use::report` is done, so that `read` will not wait.
    [[nodiscard]] virtual bool has_arrived(const Buffer& report) = 0;

protected:
    /// The constructor is in the library motes::gpu, and so links the backend into a program.
    Gpu();

private:
    friend class World;

    // As a virtual function, this would make a core that is built with UBSan need that library.
    std::unique_ptr<detail::Accelerator> (*accelerate_)(std::shared_ptr<Gpu> self,
                                                        detail::Simulation& simulation,
                                                        detail::Instances& instances);
};

} // namespace motes
