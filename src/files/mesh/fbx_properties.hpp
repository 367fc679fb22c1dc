#pragma once

#include "files/mesh/fbx_tree.hpp"
#include "files/mesh/node_transform.hpp"

#include <map>

namespace motes::detail {

/// The named settings of an FBX object, over those of the template for its type.
class FbxProperties {
public:
    /// Either may be null.
    explicit FbxProperties(const FbxNode* object, const FbxProperties* defaults = nullptr);

    [[nodiscard]] float number(std::string_view name, float fallback) const;
    [[nodiscard]] Vec3 vector(std::string_view name, Vec3 fallback = {}) const;

private:
    [[nodiscard]] const FbxNode* find(std::string_view name) const;

    std::map<std::string_view, const FbxNode*> own_;
    const FbxProperties* defaults_;
};

/// Of a model, within its parent.
[[nodiscard]] NodeTransform local_transform(const FbxProperties& model);

/// Of a model's own geometry, within the model. Its children do not follow it.
[[nodiscard]] NodeTransform geometric_transform(const FbxProperties& model);

/// From the axes that the global settings declare to ours: right-handed, with +y up.
[[nodiscard]] NodeTransform axis_conversion(const FbxProperties& settings);

} // namespace motes::detail
