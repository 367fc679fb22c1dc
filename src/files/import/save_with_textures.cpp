#include "core/effect/asset.hpp"
#include "core/effect/base64.hpp"
#include "core/effect/draw_sections.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "core/program/hashing.hpp"
#include "files/image/codecs.hpp"
#include "files/import/convert/names.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/import.hpp>
#include <motes/input_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes {
namespace {

using namespace detail;
namespace fs = std::filesystem;

/// The file's name without its folders and extension, and with nothing that a path gives a meaning.
std::string plain_stem(const fs::path& file) {
    std::string stem = printable(to_utf8(file.stem()));
    std::ranges::replace_if(stem, [](char c) { return c == '\\' || c == ':'; }, '_');
    return stem;
}

/// What a "data:" URI gives as its "name", or nothing.
std::string name_in_uri(std::string_view uri) {
    constexpr std::string_view parameter = ";name=";
    const std::string_view head = uri.substr(0, uri.find(','));
    const std::size_t at = head.find(parameter);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = head.substr(at + parameter.size());
    return plain_name(rest.substr(0, rest.find(';')));
}

/// A mesh in any other format stays in the effect.
bool is_embedded_obj(std::string_view name) {
    return name.starts_with("data:model/obj;");
}

/// Puts an effect's images, and the meshes that it embeds, in the folder of `file`.
class AssetWriter {
public:
    AssetWriter(fs::path source_folder, fs::path file)
        : source_folder_(std::move(source_folder)), file_(std::move(file)) {}

    /// Makes the `Draw::texture` name an image beside the file.
    Status move_beside(std::string& texture) {
        if (texture.starts_with(builtin_prefix)) return {};
        if (!names_.contains(texture)) {
            const Result<std::string> name = write(texture);
            if (!name) return name.error();
            names_.emplace(texture, *name);
        }
        // From the effect's own folder, as the paths of its meshes are.
        std::error_code ignored;
        const fs::path way = fs::proximate(fs::absolute(file_, ignored).parent_path(),
                                           fs::absolute(source_folder_ / ".", ignored), ignored);
        texture = to_utf8((way / path_from_utf8(names_.at(texture))).lexically_normal());
        return {};
    }

    void remove_new_files() const {
        std::error_code ignored;
        for (const fs::path& image : new_files_) fs::remove(image, ignored);
    }

private:
    Result<std::string> write(std::string_view texture) {
        if (!is_asset_file(texture)) {
            const std::string name = name_in_uri(texture);
            const std::string bytes = decode_base64(texture.substr(texture.find(',') + 1));
            return write(name.empty() ? plain_stem(file_) : name,
                         is_embedded_obj(texture) ? ".obj" : extension_for_image(bytes), bytes);
        }
        const fs::path source = path_from_utf8(asset_source(texture, source_folder_));
        const Result<std::string> bytes = read_file(source);
        if (!bytes) return bytes.error();
        return write(plain_stem(source), extension_for_image(*bytes), *bytes);
    }

    Result<std::string> write(const std::string& stem, std::string_view extension,
                              std::string_view bytes) {
        // Past a few numbers it goes on from one that the bytes give, so that many images of one
        // name do not each try all before them.
        constexpr std::uint64_t few = 20;
        for (std::uint64_t number = 1;;
             number += number == few ? 1 + combine(0, bytes) % 1'000'000 : 1) {
            const std::string suffix = number == 1 ? "" : fmt::format("-{}", number);
            const std::string name = fmt::format("{}{}{}", stem, suffix, extension);
            const fs::path image = file_.parent_path() / path_from_utf8(name);
            if (image == file_) continue;

            // A link counts as taken, wherever it leads.
            std::error_code ignored;
            if (!fs::exists(fs::symlink_status(image, ignored))) {
                if (const Status written = write_file(image, bytes); !written) {
                    return written.error();
                }
                new_files_.push_back(image);
                return name;
            }
            if (fs::file_size(image, ignored) != bytes.size()) continue;
            if (const Result<std::string> old = read_file(image); old && *old == bytes) return name;
        }
    }

    fs::path source_folder_;
    fs::path file_;
    std::map<std::string, std::string> names_;
    std::vector<fs::path> new_files_;
};

Status save(Effect effect, const fs::path& file, AssetWriter& images) {
    for (Emitter& emitter : effect.emitters) {
        Status moved;
        const auto move_mesh = [&](std::string& mesh) {
            if (moved && is_embedded_obj(mesh)) moved = images.move_beside(mesh);
        };
        for (auto& [name, value] : emitter.shape.settings) {
            if (name == "file") move_mesh(value.text);
        }
        detail::for_each_section(emitter, [&](Draw& draw, detail::Section /*section*/) {
            detail::for_each_texture(draw, [&](std::string& name, const std::string& /*path*/) {
                if (moved) moved = images.move_beside(name);
            });
            move_mesh(draw.mesh);
        });
        if (!moved) return moved;
    }
    return save_effect(effect, file);
}

} // namespace

Status save_with_textures(const Effect& effect, const fs::path& file) {
    Effect but_for_own_file = effect;
    but_for_own_file.origin.file.clear();
    if (Status free = FileSet(input_files(but_for_own_file)).check(file); !free) return free;
    AssetWriter images(effect.folder, file);
    Status saved = save(effect, file, images);
    if (!saved) images.remove_new_files();
    return saved;
}

} // namespace motes
