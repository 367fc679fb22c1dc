#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"
#include "core/render/file_loaders.hpp"

#include <motes/asset.hpp>
#include <motes/gl.h>
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>

// NOLINTBEGIN(readability-identifier-naming): C names these.

struct motes_gl_renderer {
    motes::gl::Renderer own;
};

struct motes_gl_offscreen {
    motes::gl::Offscreen own;
};

// NOLINTEND(readability-identifier-naming)

namespace motes::detail::c {
namespace {

#ifndef MOTES_NO_ASSET_FILES
/// Asks the host's own decoder for a file, or else decodes what its reader gives.
template <class Asset>
std::function<Result<Asset>(std::string_view)>
asset_loader(const std::function<Result<Asset>(std::string_view)>& decoder,
             const FileReader& reader, Result<Asset> (*load)(std::string_view),
             Result<Asset> (*load_from)(const FileReader&, std::string_view)) {
    return [=](std::string_view source) {
        if (decoder && is_asset_file(source)) return decoder(source);
        return reader ? load_from(reader, source) : load(source);
    };
}
#endif

gl::RendererOptions renderer_options_of(const motes_gl_options& given) {
    const motes_loaders host = read_struct(given.loaders);
    const Loaders decoders = loaders_of(host);
    gl::RendererOptions own{.load_texture = decoders.image, .load_mesh = decoders.mesh};
#ifndef MOTES_NO_ASSET_FILES
    const FileReader reader = file_reader_of(host);
    own.load_texture = asset_loader(decoders.image, reader, load_texture, load_texture_from);
    own.load_mesh = asset_loader(decoders.mesh, reader, load_mesh, load_mesh_from);
#endif
    if (given.find_texture != nullptr) {
        own.find_texture = [find = given.find_texture, user = given.user](const Texture& texture) {
            return find(user, texture.source.c_str(), texture.id, texture.premultiplied);
        };
    }
    return own;
}

DepthTest depth_test_of(std::uint32_t test) {
    switch (test) {
    case MOTES_DEPTH_TEST_AUTOMATIC: return DepthTest::automatic;
    case MOTES_DEPTH_TEST_STANDARD: return DepthTest::standard;
    case MOTES_DEPTH_TEST_REVERSED: return DepthTest::reversed;
    case MOTES_DEPTH_TEST_NONE: return DepthTest::none;
    default: throw Misuse{"the depth test is unknown"};
    }
}

/// Hands over the object that `make` returns.
template <class Handle, class Make>
motes_status create_graphics(Handle** handle, motes_error* error, Make make) {
    return create(handle, error, [&](Handle*& made) -> motes_status {
        auto own = make();
        if (!own) return status_of(own.error(), error, MOTES_GRAPHICS_ERROR);
        made = new Handle{*std::move(own)};
        return MOTES_OK;
    });
}

} // namespace

extern "C" {

motes_status motes_gl_renderer_create(const motes_gl_options* options, motes_gl_renderer** renderer,
                                      motes_error* error) {
    return create_graphics(renderer, error, [&] {
        return gl::Renderer::create(renderer_options_of(read_struct(options)));
    });
}

void motes_gl_renderer_destroy(motes_gl_renderer* renderer) {
    delete renderer;
}

motes_status motes_gl_renderer_draw(motes_gl_renderer* renderer, const motes_draw_list* list,
                                    const motes_camera* camera,
                                    const motes_gl_draw_options* options, motes_error* error) {
    return guard(error, [&] {
        const Camera seeing = camera_of(list, camera);
        const motes_gl_draw_options given = read_struct(options);
        const gl::DrawOptions chosen{depth_test_of(given.depth_test), given.depth_texture,
                                     scene_light_of(given.light)};
        return status_of(required(renderer)->own.draw(list->own, seeing, chosen), error,
                         MOTES_GRAPHICS_ERROR);
    });
}

motes_status motes_gl_renderer_forget_textures(motes_gl_renderer* renderer) {
    return guard([&] { required(renderer)->own.forget_textures(); });
}

motes_status motes_gl_offscreen_create(int32_t width, int32_t height,
                                       motes_gl_offscreen** offscreen, motes_error* error) {
    return create_graphics(offscreen, error,
                           [&] { return gl::Offscreen::create({.size = {width, height}}); });
}

void motes_gl_offscreen_destroy(motes_gl_offscreen* offscreen) {
    delete offscreen;
}

motes_status motes_gl_offscreen_clear(motes_gl_offscreen* offscreen, motes_color background,
                                      motes_error* error) {
    return guard(error, [&] {
        return status_of(required(offscreen)->own.clear(from_c(background)), error,
                         MOTES_GRAPHICS_ERROR);
    });
}

motes_status motes_gl_offscreen_read(motes_gl_offscreen* offscreen, motes_buffer* pixels,
                                     motes_error* error) {
    return guard(error, [&]() -> motes_status {
        const Result<Image> picture = required(offscreen)->own.read();
        if (!picture) return status_of(picture.error(), error, MOTES_GRAPHICS_ERROR);
        fill_buffer(pixels, picture->pixels);
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
