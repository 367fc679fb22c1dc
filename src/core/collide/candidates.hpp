#pragma once

#include "core/collide/swept_paths.hpp"
#include "core/program/program.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace motes::detail {

/// A copy of the few paths that may meet something, side by side, so that they fill the vectors.
class Candidates {
public:
    Candidates();
    Candidates(const Candidates&) = delete;
    Candidates& operator=(const Candidates&) = delete;
    ~Candidates() = default;

    /// `near` has a word for each batch. Particles that stick cannot be listed.
    const SweptPaths& take(const SweptPaths& paths, std::span<const Chosen> near);

    /// Copies back the outputs of those that touched something.
    void give_back(const SweptPaths& paths) const;

    /// Of a listed swept path, among those that it was taken from.
    [[nodiscard]] std::uint32_t index(std::size_t listed) const { return indices_[listed]; }

private:
    static constexpr std::size_t stride = chunk_size + block_rows;

    SweptPaths listed_;
    std::array<std::uint32_t, chunk_size> indices_{};
    std::array<float*, chunk_blocks> blocks_{};
    alignas(64) std::array<float, (swept_path::layers + path_end::anchor) * stride> arrays_{};
};

} // namespace motes::detail
