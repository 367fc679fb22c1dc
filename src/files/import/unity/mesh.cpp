#include "files/import/unity/mesh.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/assets/meshes.hpp"
#include "files/import/assets/revolve.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/text.hpp"
#include "files/mesh/fbx_meshes.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::unity {
namespace {

/// Multiplies each coordinate, and keeps the outside outside.
void rescale(MeshData& mesh, Double3 by) {
    const auto times = [](Vec3 v, Double3 k) { return (Double3{v.x, v.y, v.z} * k).to_floats(); };
    const Double3 signs{std::copysign(1, by.x), std::copysign(1, by.y), std::copysign(1, by.z)};
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position = times(vertex.position, by);
        vertex.normal = times(vertex.normal, signs);
    }
    for (std::size_t i = 0; i < mesh.indices.size() && signs.x * signs.y * signs.z < 0; i += 3)
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

/// Unity's capsule or cylinder, of radius 0.5, which reaches from y = -1 to 1.
MeshData upright_rod(bool has_round_ends) {
    Profile profile;
    if (has_round_ends) {
        add_arc(profile, {0, 0.5}, {0.5, 0.5}, {0, 90}, 4);
        add_arc(profile, {0, -0.5}, {0.5, 0.5}, {90, 180}, 4);
    } else {
        profile = capped({{0.5, 1}, {0.5, -1}}, true, true);
    }
    MeshData mesh = revolve(profile, 20);
    for (MeshVertex& vertex : mesh.vertices) vertex.v = tidy((1 - vertex.position.y) / 2);
    return mesh;
}

Result<Model> builtin_model(std::int64_t id) {
    const auto ours = [](const std::string& name) {
        return Model{generate_mesh(name).value_or(MeshData{}), name, true};
    };
    switch (id) {
    case 10202: return ours("builtin:cube");
    case 10207: return ours("builtin:sphere");
    case 10206: return Model{upright_rod(false), "cylinder"};
    case 10208: return Model{upright_rod(true), "capsule"};
    case 10210: return quad_model();
    case 10209: {
        Model plane{quad_model().mesh, "plane"};
        for (MeshVertex& vertex : plane.mesh.vertices)
            vertex = {{-10 * vertex.position.x, 0, 10 * vertex.position.y},
                      {0, 1, 0},
                      vertex.u,
                      vertex.v};
        return plane;
    }
    default: return Error{"it is a built-in mesh that is not known"};
    }
}

Result<Model> load_fbx(Assets& assets, const std::string& path, std::int64_t id, const Warn& warn) {
    const Result<std::string> bytes = assets.file().read(path);
    if (!bytes) return bytes.error();
    const Node& importer = assets.importer(path);
    const Node& settings = importer["meshes"];
    Result<FbxMeshes> all = read_fbx_meshes(*bytes, settings["bakeAxisConversion"].flag());
    if (!all) return all.error();
    auto found = std::ranges::find(all->meshes, name_of_sub_asset(importer, id), &FbxMesh::name);
    if (found == all->meshes.end()) {
        found = all->meshes.begin();
        if (all->meshes.size() > 1)
            warn("the .meta file does not say which mesh of " + quote(path) +
                 " is meant; it is taken to be the first");
    }
    const double unit = settings["useFileScale"].flag(true) ? all->meters_per_unit : 1;
    rescale(found->mesh, {unit, unit, unit});
    return Model{std::move(found->mesh), all->meshes.size() > 1 ? found->name : stem_of(path)};
}

Result<Model> load_model_file(Assets& assets, const std::string& path, std::int64_t id,
                              const Warn& warn) {
    if (has_extension(path, ".asset") || has_extension(path, ".mesh")) {
        const Result<Node> asset = assets.object(path, id);
        Result<MeshData> mesh = asset ? read_mesh_asset(*asset) : asset.error();
        if (!mesh) return mesh.error();
        rescale(*mesh, {1, 1, -1});
        return Model{*std::move(mesh), stem_of(path)};
    }
    const auto whole_file = [&]() -> Result<Model> {
        Result<MeshData> mesh = project_mesh(path, assets.file());
        return mesh ? Result<Model>(Model{*std::move(mesh), stem_of(path)}) : mesh.error();
    };
    Result<Model> model =
        has_extension(path, ".fbx") ? load_fbx(assets, path, id, warn) : whole_file();
    // Unity mirrors a model in x, and we mirror Unity in z.
    const double scale = assets.importer(path)["meshes"]["globalScale"].number(1);
    if (model) rescale(model->mesh, {-scale, scale, -scale});
    return model;
}

} // namespace

std::string Model::source() const {
    return is_builtin ? name : embed_mesh(mesh, name);
}

Model quad_model() {
    const auto corner = [](float x, float y) {
        return MeshVertex{{x, y, 0}, {0, 0, 1}, 0.5F + x, 0.5F - y};
    };
    return {{{corner(-0.5F, -0.5F), corner(0.5F, -0.5F), corner(0.5F, 0.5F), corner(-0.5F, 0.5F)},
             {0, 1, 2, 0, 2, 3}},
            "quad"};
}

Result<Model> load_model(Assets& assets, const Reference& reference, const Warn& warn) {
    if (reference.is_null()) return Error{"none is named"};
    if (reference.is_builtin()) return builtin_model(reference.id);
    const Result<std::string> path = assets.path_of(reference);
    if (!path) return path.error();
    Result<Model> model = load_model_file(assets, *path, reference.id, warn);
    Status usable = model ? check_mesh(model->mesh) : model.error();
    if (usable && fitted_size(model->mesh) <= 0) usable = Error{"the mesh has no size"};
    if (usable) return model;
    Error error = usable.error();
    error.file = assets.file().project->shown(*path);
    return error;
}

} // namespace motes::detail::unity
