#pragma once

#include "files/import/assets/found_texture.hpp"
#include "files/import/convert/emitter_builder.hpp"
#include "files/import/source_file.hpp"

#include <motes/effect.hpp>
#include <motes/texture.hpp>

#include <functional>
#include <map>
#include <span>
#include <string>

namespace motes::detail {

/// Several images in one texture: a grid of equal cells, with an image in the middle of each.
struct Sheet {
    std::string texture{};
    std::uint32_t cell_width = 0; ///< That of the widest image.
    std::uint32_t cell_height = 0;
    Flipbook grid{};
    std::vector<TextureRect> images{}; ///< Each without the rest of its cell.
};

/// Finds and packs the images of one file.
class Textures {
public:
    explicit Textures(SourceFile& file) : file_(file) {}

    /// The image, as `find_texture` finds it, or else the stand-in and a call of `warn`.
    FoundTexture find(std::string_view name, const Warn& warn);

    /// `retouch`, if given, changes the pixels before they are encoded.
    Result<Sheet> pack(std::span<const FoundTexture> images,
                       const std::function<void(Image&)>& retouch = {});

private:
    SourceFile& file_;
    std::map<std::string, Result<FoundTexture>, std::less<>> found_;
};

[[nodiscard]] bool are_one_image(std::span<const FoundTexture> images);

/// Draws the sheet, with its grid if it has several images, and the proportions of a cell.
void show_sheet(const Sheet& sheet, Draw& draw);

/// Gives each particle one of the sheet's images for life, with that image's proportions: at
/// random, or else in turn. If their sizes differ, the attribute `frame` holds its number.
void show_one_each(const Sheet& sheet, std::span<const FoundTexture> images, bool in_turn,
                   EmitterBuilder& builder);

/// The value, of one for each image, that belongs to a particle's own image.
[[nodiscard]] Value by_frame(const std::vector<Value>& values);

/// Makes the flipbook show the frame that `frame` gives, and not play by itself.
void hold_frame(Flipbook& flipbook, Value frame);

} // namespace motes::detail
