#include "files/mesh/fbx_properties.hpp"

#include "files/mesh/text_numbers.hpp"

namespace motes::detail {
namespace {

/// A property's name and three words on its type come before its values.
constexpr std::size_t first_property_value = 4;

constexpr NodeTransform unmoved;

/// `order` names the axes in the order of their turns.
NodeTransform euler_rotation(Vec3 degrees, std::string_view order = "xyz") {
    NodeTransform rotation;
    for (const char name : order) {
        const Vec3 axis = unmoved.axes.at(name - 'x');
        rotation = NodeTransform::rotation(rotation_about(axis, dot(axis, degrees))) * rotation;
    }
    return rotation;
}

NodeTransform about_pivot(Vec3 pivot, const NodeTransform& transform) {
    return NodeTransform::translation(pivot) * transform * NodeTransform::translation(pivot * -1);
}

/// One of 0, 1, 2, … below `count`, or else the fallback.
std::size_t choice_of(float number, std::size_t count, std::size_t fallback) {
    return number >= 0 && number < static_cast<float>(count) ? static_cast<std::size_t>(number)
                                                             : fallback;
}

} // namespace

FbxProperties::FbxProperties(const FbxNode* object, const FbxProperties* defaults)
    : defaults_(defaults) {
    const FbxNode* list = object != nullptr ? object->find("Properties70") : nullptr;
    if (list == nullptr) return;
    for (const FbxNode& property : list->all("P")) own_.emplace(property.string(), &property);
}

const FbxNode* FbxProperties::find(std::string_view name) const {
    if (const auto found = own_.find(name); found != own_.end()) return found->second;
    return defaults_ != nullptr ? defaults_->find(name) : nullptr;
}

float FbxProperties::number(std::string_view name, float fallback) const {
    const FbxNode* property = find(name);
    return property != nullptr ? to_float(property->real(first_property_value)) : fallback;
}

Vec3 FbxProperties::vector(std::string_view name, Vec3 fallback) const {
    const FbxNode* property = find(name);
    if (property == nullptr) return fallback;
    const auto part = [&](std::size_t i) {
        return to_float(property->real(first_property_value + i));
    };
    const Vec3 value{part(0), part(1), part(2)};
    if (!is_finite(value)) property->refuse("has a number that is not finite");
    return value;
}

NodeTransform local_transform(const FbxProperties& model) {
    constexpr std::array orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const char* order = orders[choice_of(model.number("RotationOrder", 0), orders.size(), 0)];
    const NodeTransform rotation = euler_rotation(model.vector("PreRotation")) *
                                   euler_rotation(model.vector("Lcl Rotation"), order) *
                                   euler_rotation(model.vector("PostRotation") * -1, "zyx");
    const NodeTransform scaling = NodeTransform::scaling(model.vector("Lcl Scaling", {1, 1, 1}));
    return NodeTransform::translation(model.vector("Lcl Translation") +
                                      model.vector("RotationOffset")) *
           about_pivot(model.vector("RotationPivot"), rotation) *
           NodeTransform::translation(model.vector("ScalingOffset")) *
           about_pivot(model.vector("ScalingPivot"), scaling);
}

NodeTransform geometric_transform(const FbxProperties& model) {
    return NodeTransform::translation(model.vector("GeometricTranslation")) *
           euler_rotation(model.vector("GeometricRotation")) *
           NodeTransform::scaling(model.vector("GeometricScaling", {1, 1, 1}));
}

NodeTransform axis_conversion(const FbxProperties& settings) {
    const auto axis = [&](const std::string& name, std::size_t usual) {
        const Vec3 along = unmoved.axes[choice_of(settings.number(name, -1), 3, usual)];
        return settings.number(name + "Sign", 1) < 0 ? along * -1 : along;
    };
    const Vec3 up = axis("UpAxis", 1);
    Vec3 right = axis("CoordAxis", 0);
    Vec3 front = axis("FrontAxis", 2);
    // A file may name its up axis alone.
    if (dot(right, up) != 0) right = {up.z, up.x, up.y};
    if (dot(front, up) != 0 || dot(front, right) != 0) front = cross(right, up);
    return {{{{right.x, up.x, front.x}, {right.y, up.y, front.y}, {right.z, up.z, front.z}}}};
}

} // namespace motes::detail
