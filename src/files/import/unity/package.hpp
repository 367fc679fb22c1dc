#pragma once

#include "files/import/format.hpp"

// A .unitypackage: a gzipped tar file with a folder for each asset, named by its GUID.
namespace motes::detail {

[[nodiscard]] bool is_unity_package(std::string_view start);

/// Each asset and its .meta file, by the path that it has in a project. An asset past
/// `limits::file_bytes` is left out. Nothing is written to disk.
Result<ArchiveFiles> unpack_unity_package(std::string_view bytes);

} // namespace motes::detail
