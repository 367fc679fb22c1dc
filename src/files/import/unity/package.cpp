#include "files/import/unity/package.hpp"

#include "core/effect/suggest.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace motes::detail {
namespace {

/// The files of one asset's folder.
struct PackedAsset {
    std::optional<std::string> asset{};
    std::optional<std::string> meta{};
    std::optional<std::string> pathname{};
};

class PackageReader {
public:
    explicit PackageReader(std::string_view bytes) : bytes_(bytes) {}

    Result<std::map<std::string, PackedAsset>> read() {
        if (!archive_) throw std::bad_alloc();
        archive_read_support_filter_gzip(archive_.get());
        archive_read_support_format_tar(archive_.get());
        if (archive_read_open_memory(archive_.get(), bytes_.data(), bytes_.size()) != ARCHIVE_OK)
            return damage();
        // The count includes the reading of the memory itself.
        if (archive_filter_count(archive_.get()) > 2)
            return Error{"the package is compressed more than once"};
        for (archive_entry* entry = nullptr;;) {
            const int status = archive_read_next_header(archive_.get(), &entry);
            if (status == ARCHIVE_EOF) return std::move(assets_);
            if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return damage();
            if (const Status taken = take(entry); !taken) return taken.error();
        }
    }

private:
    [[nodiscard]] Error damage() const {
        const char* cause = archive_error_string(archive_.get());
        return {"this is no Unity package, or it is damaged: " +
                printable(cause != nullptr ? cause : "it is cut short")};
    }

    /// Text prefabs shrink to a thirtieth, and a bomb to a thousandth.
    Status pay_for(std::uint64_t size) {
        constexpr std::uint64_t mebibyte = 1U << 20U;
        const std::uint64_t most =
            std::min(64 * mebibyte + 100 * std::uint64_t{bytes_.size()}, 3072 * mebibyte);
        // A sparse file is larger than what is read for it.
        expanded_ = std::max(expanded_,
                             static_cast<std::uint64_t>(archive_filter_bytes(archive_.get(), 0)));
        expanded_ += std::min(size, most + 1);
        if (expanded_ <= most) return {};
        return Error{
            fmt::format("the package expands to more than {} MiB, the limit for one of its size",
                        most / mebibyte)};
    }

    std::optional<std::string>* place_for(archive_entry* entry) {
        const char* whole = archive_entry_pathname(entry);
        if (whole == nullptr || archive_entry_filetype(entry) != AE_IFREG) return nullptr;
        std::string_view path = whole;
        if (path.starts_with("./")) path.remove_prefix(2);
        const std::string guid(path.substr(0, path.find('/')));
        const std::string_view name = path.substr(guid.size());
        if (name == "/asset") return &assets_[guid].asset;
        if (name == "/asset.meta") return &assets_[guid].meta;
        return name == "/pathname" ? &assets_[guid].pathname : nullptr;
    }

    Status take(archive_entry* entry) {
        const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
        if (Status paid = pay_for(size); !paid) return paid;
        std::optional<std::string>* place = place_for(entry);
        if (place == nullptr || size > limits::file_bytes) return {};
        std::string& content = place->emplace(static_cast<std::size_t>(size), '\0');
        const la_ssize_t read = archive_read_data(archive_.get(), content.data(), content.size());
        return read == std::ssize(content) ? Status() : damage();
    }

    std::string_view bytes_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
    std::uint64_t expanded_ = 0;
    std::map<std::string, PackedAsset> assets_;
};

} // namespace

bool is_unity_package(std::string_view start) {
    return start.starts_with("\x1F\x8B\x08");
}

Result<ArchiveFiles> unpack_unity_package(std::string_view bytes) {
    Result<std::map<std::string, PackedAsset>> assets = PackageReader(bytes).read();
    if (!assets) return assets.error();
    ArchiveFiles files;
    for (auto& [guid, packed] : *assets) {
        if (!packed.pathname) continue;
        // Some versions write a second line.
        const std::string named =
            packed.pathname->substr(0, packed.pathname->find_first_of("\r\n"));
        const std::optional<std::string> path = contained_path(named);
        if (!path)
            return Error{fmt::format(
                "the package has the path {}, which does not lead to a file inside a project",
                quote(named))};
        if (packed.asset) files.emplace(*path, *std::move(packed.asset));
        files.emplace(*path + ".meta", std::move(packed.meta).value_or("guid: " + guid));
    }
    return files;
}

} // namespace motes::detail
