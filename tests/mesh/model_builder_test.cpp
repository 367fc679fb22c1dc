#include "mesh/meshes.hpp"

#include <numbers>
#include <random>

namespace motes::test {
namespace {

std::string polygon_obj(const std::vector<Vec3>& corners) {
    std::string vertices;
    std::string face = "f";
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto [x, y, z] = corners[i];
        vertices +=
            "v " + std::to_string(x) + ' ' + std::to_string(y) + ' ' + std::to_string(z) + '\n';
        face += ' ' + std::to_string(i + 1);
    }
    return vertices + face;
}

std::vector<Vec3> random_star(std::size_t count, std::mt19937& random) {
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle =
            2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
        const auto radius = static_cast<double>(1 + random() % 9);
        corners.push_back({static_cast<float>(radius * std::cos(angle)),
                           static_cast<float>(radius * std::sin(angle))});
    }
    return corners;
}

TEST(Polygons, TrianglesCoverAConcaveOneOnceAndAllFaceItsWay) {
    std::mt19937 random(1);
    std::vector<std::vector<Vec3>> polygons{
        {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, // A hole.
        {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}};
    for (std::size_t count = 4; count < 60; ++count) polygons.push_back(random_star(count, random));
    for (const std::vector<Vec3>& corners : polygons) {
        double area = 0;
        for (std::size_t i = 0; i < corners.size(); ++i)
            area += detail::cross(corners[i], corners[(i + 1) % corners.size()]).z / 2;
        const MeshData mesh = model_in({{"a.obj", polygon_obj(corners)}})->parts.at(0).mesh;
        double covered = 0;
        for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i)
            covered += std::abs(area_of(mesh, i).z);
        EXPECT_NEAR(covered, area, 1e-3) << corners.size();
    }
}

TEST(Polygons, OneThatWouldTakeTooLongIsRefused) {
    std::mt19937 random(1);
    EXPECT_THAT(refusal_in({{"a.obj", polygon_obj(random_star(50'000, random))}}),
                testing::HasSubstr("triangulate them"));
}

TEST(Polygons, MissingNormalsAreSmoothButAtACrease) {
    // Two slopes meet in a ridge along z.
    const auto normals_at_ridge = [](const std::string& drop) {
        const std::string obj =
            "v 0 0 0\nv 0 0 1\nv 1 -" + drop + " 0\nv -1 -" + drop + " 0\nf 1 2 3\nf 2 1 4";
        std::vector<Vec3> normals;
        const Result<ModelData> model = model_in({{"a.obj", obj}});
        for (const MeshVertex& vertex : model->parts.at(0).mesh.vertices) {
            if (vertex.position == Vec3{}) normals.push_back(vertex.normal);
        }
        return normals;
    };
    EXPECT_THAT(normals_at_ridge("0.4"), testing::ElementsAre(is_near({0, 1, 0})));
    EXPECT_THAT(normals_at_ridge("0.75"),
                testing::ElementsAre(is_near({0.6F, 0.8F, 0}), is_near({-0.6F, 0.8F, 0})));
}

} // namespace
} // namespace motes::test
