#include "core/c/loaders.hpp"

#include "core/c/handles.hpp"

// Buffers, and the files, images and meshes that pass in them.
namespace motes::detail::c {
namespace {

Result<Image> ask_for_image(const motes_loaders& host, std::string_view source) {
    const std::string name(source);
    Image image;
    motes_buffer pixels;
    if (!host.load_image(host.user, name.c_str(), &image.width, &image.height, &pixels))
        return Error{"the host cannot load the image", name};
    read_buffer(pixels, image.pixels);
    return image;
}

Result<MeshData> ask_for_mesh(const motes_loaders& host, std::string_view source) {
    const std::string name(source);
    motes_buffer vertices;
    motes_buffer indices;
    if (!host.load_mesh(host.user, name.c_str(), &vertices, &indices))
        return Error{"the host cannot load the mesh", name};
    MeshData mesh;
    if (!read_buffer(vertices, mesh.vertices) || !read_buffer(indices, mesh.indices))
        return Error{"the host's mesh must have a whole number of vertices and of indices", name};
    if (const Status usable = check_mesh(mesh); !usable) return Error{usable.error().message, name};
    return mesh;
}

Result<std::string> ask_for_file(const motes_loaders& host, std::string_view path) {
    motes_buffer buffer;
    if (!host.read_file(host.user, std::string(path).c_str(), &buffer))
        return Error{"the host cannot read the file"};
    std::string bytes;
    read_buffer(buffer, bytes);
    return bytes;
}

} // namespace

Loaders loaders_of(const motes_loaders& loaders) {
    Loaders own;
    if (loaders.load_image != nullptr) own.image = std::bind_front(ask_for_image, loaders);
    if (loaders.load_mesh != nullptr) own.mesh = std::bind_front(ask_for_mesh, loaders);
    if (const FileReader reader = file_reader_of(loaders)) {
        own.vector_field = std::bind_front(load_vector_field_from, reader);
        own.effect = [reader](std::string_view path) { return read_file_from(reader, path); };
    }
    return own;
}

FileReader file_reader_of(const motes_loaders& loaders) {
    if (loaders.read_file == nullptr) return {};
    return std::bind_front(ask_for_file, loaders);
}

extern "C" {

motes_status motes_buffer_create(motes_buffer** buffer) {
    return create(buffer, nullptr, [](motes_buffer*& made) { made = new motes_buffer; });
}

void motes_buffer_destroy(motes_buffer* buffer) {
    delete buffer;
}

motes_status motes_buffer_resize(motes_buffer* buffer, size_t size) {
    return guard([&] { required(buffer)->bytes.resize(size); });
}

void* motes_buffer_data(motes_buffer* buffer) {
    return buffer != nullptr ? buffer->bytes.data() : nullptr;
}

size_t motes_buffer_size(const motes_buffer* buffer) {
    return buffer != nullptr ? buffer->bytes.size() : 0;
}

motes_status motes_generate_texture(const char* source, uint32_t* width, uint32_t* height,
                                    motes_buffer* pixels) {
    return guard([&] {
        const std::optional<Image> image = generate_texture(required(source));
        if (!image) return MOTES_NOT_FOUND;
        give_image(*image, width, height, pixels);
        return MOTES_OK;
    });
}

motes_status motes_generate_mesh(const char* source, motes_buffer* vertices,
                                 motes_buffer* indices) {
    return guard([&] {
        std::optional<MeshData> mesh = generate_mesh(required(source));
        if (!mesh) return MOTES_NOT_FOUND;
        fit_to_unit_cube(*mesh);
        fill_buffer(vertices, mesh->vertices);
        fill_buffer(indices, mesh->indices);
        return MOTES_OK;
    });
}

motes_status motes_generate_mesh_colors(const char* source, motes_buffer* colors) {
    return guard([&] {
        const std::optional<MeshData> mesh = generate_mesh(required(source));
        if (mesh) fill_buffer(colors, mesh->colors);
        return mesh ? MOTES_OK : MOTES_NOT_FOUND;
    });
}

} // extern "C"

} // namespace motes::detail::c
