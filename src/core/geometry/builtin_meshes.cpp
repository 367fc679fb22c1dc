#include "core/geometry/lathe.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/float_mode.hpp"
#include "core/program/hashing.hpp"

#include <motes/mesh.hpp>

#include <algorithm>
#include <array>

// Particles are emitted from these too, so they are made without the C library's sines.
namespace motes {
namespace {

using namespace detail;

/// Gives each triangle its own normal, and drops those with no area.
MeshData faceted(const MeshData& smooth) {
    MeshData mesh;
    for (std::size_t i = 0; i < smooth.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return smooth.vertices[smooth.indices[i + k]]; };
        const Vec3 normal =
            cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
        if (magnitude(normal) < 1e-6F) continue;
        for (std::size_t k = 0; k < 3; ++k) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(
                {corner(k).position, direction_of(normal), corner(k).u, corner(k).v});
        }
    }
    return mesh;
}

OutlinePoint half_circle(float v) {
    const Vec3 normal = v < 1 ? turned({0, 1, 0}, {0, 0, -1}, 180 * v) : Vec3{0, -1, 0};
    return {normal * 0.5F, normal};
}

MeshData cube() {
    MeshData mesh;
    for (const Vec3 normal :
         {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const Vec3 up = normal.y == 0 ? Vec3{0, 1, 0} : Vec3{0, 0, -normal.y};
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const auto& [u, v] :
             {std::pair{0.0F, 1.0F}, {1.0F, 1.0F}, {1.0F, 0.0F}, {0.0F, 0.0F}}) {
            mesh.vertices.push_back(
                {normal * 0.5F + cross(up, normal) * (u - 0.5F) + up * (0.5F - v), normal, u, v});
        }
        mesh.indices.insert(mesh.indices.end(),
                            {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return mesh;
}

MeshData sphere() {
    return lathe(32, 16, half_circle);
}

MeshData tube() {
    return lathe(48, 1, [](float v) { return OutlinePoint{{0.5F, 0.5F - v}, {1, 0, 0}}; });
}

MeshData cone() {
    return lathe(32, 6,
                 [](float v) { return OutlinePoint{{v / 2, 0.5F - v}, direction_of({2, 1, 0})}; });
}

MeshData shard() {
    return faceted(lathe(5, 3, [](float v) {
        constexpr std::array<Vec3, 4> outline{
            {{0, 0.5F}, {0.17F, 0.22F}, {0.13F, -0.3F}, {0, -0.5F}}};
        return OutlinePoint{outline[static_cast<std::size_t>(v * 3.1F)], {}};
    }));
}

MeshData rock() {
    constexpr std::uint32_t columns = 6;
    constexpr std::uint32_t rows = 4;
    MeshData mesh = lathe(columns, rows, half_circle);
    for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
        const std::uint32_t row = i / (columns + 1);
        const std::uint32_t column = row % rows == 0 ? 0 : i % (columns + 1) % columns;
        const auto chance = static_cast<float>(combine(row, column) % 1024) / 1024;
        Vec3& at = mesh.vertices[i].position;
        at = turned({at.x, at.y * 0.75F, at.z}, {0, 1, 0}, 22 * static_cast<float>(row)) *
             (0.7F + 0.3F * chance);
    }
    fit_to_unit_cube(mesh);
    return faceted(mesh);
}

struct Design {
    BuiltinMesh mesh;
    MeshData (*make)() = nullptr; ///< Null for a `RoundMesh`.
};

constexpr auto designs = std::to_array<Design>({
    {{"builtin:cube", "A cube, with the whole texture on each face"}, cube},
    {{"builtin:sphere", "A ball. The texture runs round it, and from top to bottom"}, sphere},
    {{"builtin:cylinder", "An upright cylinder with open ends. The texture runs round it"}},
    {{"builtin:tube", "The cylinder, of fewer pieces"}, tube},
    {{"builtin:dome", "The upper half of a ball. The texture runs round it, and from top to rim"}},
    {{"builtin:cone", "An open cone that points up. The texture runs round it"}, cone},
    {{"builtin:ring", "A flat ring in x–z. The texture runs round it, with its top inside"}},
    {{"builtin:shard", "A long crystal that points up"}, shard},
    {{"builtin:rock", "A rough stone"}, rock},
});

constexpr auto meshes = [] {
    std::array<BuiltinMesh, designs.size()> list{};
    std::ranges::transform(designs, list.begin(), &Design::mesh);
    return list;
}();

} // namespace

std::span<const BuiltinMesh> builtin_meshes() {
    return meshes;
}

std::optional<MeshData> generate_mesh(std::string_view source) {
    const StandardFloatMode mode;
    for (const Design& design : designs) {
        if (design.mesh.source == source && design.make != nullptr) return design.make();
    }
    const std::optional<RoundMesh> round = parse_round_mesh(source);
    return round ? std::optional(lathe(*round)) : std::nullopt;
}

} // namespace motes
