#include "graphics/gl/shader.hpp"
#include "graphics/gpu/gl/compute_state.hpp"

#include <motes/gl.hpp>
#include <motes/gl_gpu.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

namespace motes::gl {
namespace {

class ComputeBuffer final : public Gpu::Buffer {
public:
    /// Counts its bytes in `total` while it lasts.
    ComputeBuffer(const detail::Context& context, std::size_t bytes, Gpu::Use use,
                  std::size_t& total)
        : object_(context, detail::generate(glGenBuffers)), bytes_(bytes), use_(use),
          total_(total) {
        total_ += bytes_;
    }
    ComputeBuffer(const ComputeBuffer&) = delete;
    ComputeBuffer& operator=(const ComputeBuffer&) = delete;
    ~ComputeBuffer() override {
        total_ -= bytes_;
        if (fence_ != nullptr && object_.is_in_current_context()) glDeleteSync(fence_);
    }

    [[nodiscard]] std::uint32_t name() const override { return object_.name(); }

    void note_copy() {
        if (use_ != Gpu::Use::report) return;
        glDeleteSync(fence_);
        fence_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }

    [[nodiscard]] bool has_arrived() const {
        return fence_ == nullptr ||
               glClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
    }

private:
    detail::BufferObject object_;
    GLsync fence_ = nullptr;
    std::size_t bytes_;
    Gpu::Use use_;
    std::size_t& total_;
};

struct ComputeKernel final : Gpu::Kernel {
    detail::ProgramObject program;
};

std::size_t size_limit(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<std::size_t>(std::clamp<GLint64>(value, 0, 0x7fffffff));
}

GLuint axis_limit(GLenum name, GLuint axis) {
    GLint value = 0;
    glGetIntegeri_v(name, axis, &value);
    return static_cast<GLuint>(value);
}

/// OpenGL 4.3 promises all of these.
Status check_compute_limits() {
    const struct {
        const char* what;
        std::size_t has;
        std::size_t needed;
    } limits[] = {
        {"invocations in a group", size_limit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
         Gpu::group_size},
        {"invocations along x", axis_limit(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0), Gpu::group_size},
        {"groups along x", axis_limit(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0), 1},
        {"groups along y", axis_limit(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 1), 1},
        {"bytes of shared memory", size_limit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
         Gpu::shared_bytes},
        {"storage blocks", size_limit(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS), Gpu::storage_bindings},
        {"storage bindings", size_limit(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS),
         Gpu::storage_bindings},
    };
    const auto* lacking =
        std::ranges::find_if(limits, [](const auto& limit) { return limit.has < limit.needed; });
    if (lacking == std::end(limits)) return {};
    return Error{"compute shaders need " + std::to_string(lacking->needed) + ' ' + lacking->what +
                 ", and the driver has " + std::to_string(lacking->has)};
}

// A shader's writes to storage are ordered with nothing until a barrier names the kind of use that
// follows. The barrier before each dispatch also puts its writes after the draws that have read the
// same buffers. Transfers are ordered with later commands as all other commands are.
class ComputeGpu final : public Gpu {
public:
    ComputeGpu(detail::Context context, const GpuOptions& options)
        : context_(std::move(context)), options_(options) {
        const detail::ComputeScope scope;
        const std::array<std::uint32_t, 64> nothing{};
        stream(GL_SHADER_STORAGE_BUFFER, placeholder_, nothing);
    }

    [[nodiscard]] Limits limits() const override { return limits_; }

    Status begin() override {
        if (Status current = context_.check_current(); !current) return current;
        scope_.emplace();
        return {};
    }

    void end() override {
        await(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
              GL_COMMAND_BARRIER_BIT);
        scope_.reset();
    }

    Result<std::shared_ptr<const Kernel>> compile(std::string_view source) override {
        if (const auto found = kernels_.find(source); found != kernels_.end()) return found->second;
        constexpr std::size_t max_kept = 512;
        if (kernels_.size() >= max_kept)
            std::erase_if(kernels_,
                          [](const auto& entry) { return entry.second.use_count() == 1; });
        std::string text(source);
        auto program = detail::link_compute_program(text.c_str(), context_);
        if (!program) return program.error();
        auto kernel = std::make_shared<ComputeKernel>();
        kernel->program = *std::move(program);
        return kernels_.emplace(std::move(text), std::move(kernel)).first->second;
    }

    Result<std::unique_ptr<Buffer>> allocate(std::size_t bytes, Use use) override {
        const std::string wanted = std::to_string(bytes) + " more bytes";
        if (bytes > options_.most_bytes - bytes_)
            return Error{wanted + " would pass the budget of " +
                         std::to_string(options_.most_bytes)};
        auto buffer = std::make_unique<ComputeBuffer>(context_, bytes, use, bytes_);
        ran_out();
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name());
        // A driver may round the least size of a block up to whole vectors.
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>((bytes + 15) / 16 * 16), nullptr,
                     use == Use::report ? GL_STREAM_READ : GL_DYNAMIC_COPY);
        Error lack{"the GPU has no memory for " + wanted};
        if (ran_out()) return lack;
        // A driver may put off finding the memory until it is first used.
        glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        if (ran_out()) return lack;
        return std::unique_ptr<Buffer>(std::move(buffer));
    }

    void run(const Dispatch& dispatch) override {
        glUseProgram(static_cast<const ComputeKernel*>(dispatch.kernel)->program.name());
        stream(GL_UNIFORM_BUFFER, uniforms_, dispatch.uniforms);
        if (dispatch.table.empty()) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, placeholder_.name());
        } else {
            stream(GL_SHADER_STORAGE_BUFFER, table_, dispatch.table);
        }
        // Every block that a shader has must be backed, whether or not it comes to touch it.
        GLuint binding = 1;
        for (const Buffer* buffer : dispatch.buffers) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++,
                             buffer != nullptr ? buffer->name() : placeholder_.name());
        }
        if (dispatch.indirect == nullptr) {
            await(GL_SHADER_STORAGE_BARRIER_BIT);
            glDispatchCompute(dispatch.groups[0], dispatch.groups[1], 1);
        } else {
            await(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
            glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, dispatch.indirect->name());
            glDispatchComputeIndirect(static_cast<GLintptr>(dispatch.indirect_offset));
        }
        unordered_ = GL_ALL_BARRIER_BITS;
    }

    void write(Buffer& to, std::span<const std::byte> bytes) override {
        await(GL_BUFFER_UPDATE_BARRIER_BIT);
        glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(bytes), bytes.data());
    }

    void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
        await(GL_BUFFER_UPDATE_BARRIER_BIT);
        glBindBuffer(GL_COPY_READ_BUFFER, from.name());
        glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                            static_cast<GLsizeiptr>(bytes));
        static_cast<ComputeBuffer&>(to).note_copy();
    }

    void read(const Buffer& from, std::span<std::byte> bytes) override {
        await(GL_BUFFER_UPDATE_BARRIER_BIT);
        glBindBuffer(GL_COPY_READ_BUFFER, from.name());
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, std::ssize(bytes), bytes.data());
    }

    bool has_arrived(const Buffer& report) override {
        return static_cast<const ComputeBuffer&>(report).has_arrived();
    }

private:
    /// Takes new storage, so that the driver need not wait for the dispatches that read the old.
    static void stream(GLenum target, const detail::BufferObject& buffer,
                       std::span<const std::uint32_t> words) {
        glBindBuffer(target, buffer.name());
        glBufferData(target, static_cast<GLsizeiptr>(words.size_bytes()), words.data(),
                     GL_STREAM_DRAW);
        glBindBufferBase(target, 0, buffer.name());
    }

    /// Clears the error flags, of which there are fewer than this loop's rounds.
    static bool ran_out() {
        bool found = false;
        for (int round = 0; round < 16; ++round) {
            const GLenum error = glGetError();
            if (error == GL_NO_ERROR) break;
            found = found || error == GL_OUT_OF_MEMORY;
        }
        return found;
    }

    /// Puts these uses after the dispatches so far.
    void await(GLbitfield uses) {
        if ((unordered_ & uses) != 0) glMemoryBarrier(unordered_ & uses);
        unordered_ &= ~uses;
    }

    detail::Context context_;
    GpuOptions options_;
    Limits limits_{size_limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
                   size_limit(GL_MAX_UNIFORM_BLOCK_SIZE),
                   std::min(axis_limit(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0),
                            axis_limit(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 1))};
    std::size_t bytes_ = 0;
    GLbitfield unordered_ = 0; ///< The uses that no barrier has named since the last dispatch.
    std::optional<detail::ComputeScope> scope_;
    detail::BufferObject uniforms_{context_, detail::generate(glGenBuffers)};
    detail::BufferObject table_{context_, detail::generate(glGenBuffers)};
    detail::BufferObject placeholder_{context_, detail::generate(glGenBuffers)};
    std::map<std::string, std::shared_ptr<const Kernel>, std::less<>> kernels_;
};

} // namespace

Result<std::shared_ptr<Gpu>> open_gpu(const GpuOptions& options) {
    const Result<Driver> driver = current_driver();
    if (!driver) return driver.error();
    const Result<detail::Context> context = detail::current_context();
    if (!context || !context->compute)
        return Error{"compute shaders need OpenGL 4.3, and this context is " + driver->version};
    if (const Status enough = check_compute_limits(); !enough) return enough.error();
    return std::shared_ptr<Gpu>(std::make_shared<ComputeGpu>(*context, options));
}

} // namespace motes::gl
