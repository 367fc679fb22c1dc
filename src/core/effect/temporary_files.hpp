#pragma once

#include "core/effect/stream.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace motes::detail {

/// One writer's temporary files in one folder. They are ".motes-ID-N.tmp", and while the writer
/// lives it holds the first free lock ".motes-K.lock", which has its ID. By that others tell them
/// from those of one that was killed.
class TemporaryFiles {
public:
    explicit TemporaryFiles(std::filesystem::path folder);
    TemporaryFiles(const TemporaryFiles&) = delete;
    TemporaryFiles& operator=(const TemporaryFiles&) = delete;
    ~TemporaryFiles();

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Creates one and gives its name. On failure, `last_error` says why. The caller renames or
    /// removes it.
    Stream create(std::filesystem::path& name);

private:
    bool lock();

    std::filesystem::path folder_;
    std::string stem_;
    Stream lock_;
    int lock_number_ = 0;
    std::size_t count_ = 0;
};

/// The temporary files in the folder whose writers have died. It removes the locks of those.
[[nodiscard]] std::vector<std::filesystem::path>
abandoned_temporary_files(const std::filesystem::path& folder);

} // namespace motes::detail
