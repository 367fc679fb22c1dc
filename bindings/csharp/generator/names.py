"""What the things of the C API are called in C#. The rest is their own name in PascalCase.

No public name is also a common one of MonoGame, FNA, Godot or Unity.
"""

SCALARS = {
    "void": "void", "char": "byte", "bool": "byte", "float": "float", "double": "double",
    "size_t": "nuint", "uint8_t": "byte", "uint16_t": "ushort", "int32_t": "int",
    "uint32_t": "uint", "uint64_t": "ulong",
}

# These are declared by hand, or by System.Numerics.
GIVEN_TYPES = {
    "motes_vec3": "Vector3", "motes_quat": "Quaternion", "motes_instance": "InstanceId",
    "motes_body": "BodyId", "motes_status": "MotesStatus", "motes_axes": "Axes",
    "motes_color_space": "OutputColorSpace", "motes_depth_range": "DepthRange",
    "motes_event_type": "ParticleEventType",
}
ARRAYS = {
    ("float", 2): "Vector2", ("float", 4): "Vector4", ("float", 16): "Matrix4x4",
    ("uint16_t", 4): "HalfRgba",
}
# Runtimes differ in how they pass the types of System.Numerics by value.
BY_VALUE = {"motes_vec3": "NativeVector3", "motes_quat": "NativeQuaternion"}

STRUCTS = {
    "allocator": "NativeAllocator", "attribute": "BatchAttribute", "batch": "DrawBatch",
    "billboard": "BillboardRecord", "bounds": "ParticleBounds", "camera": "CameraMatrices",
    "chunk": "ParticleChunk", "color": "Rgba", "counts": "ParticleCounts", "info": "InstanceInfo",
    "input": "ShaderInput", "particle": "LiveParticle", "point_light": "ParticleLight",
    "ray": "SweptRay", "region": "QueryRegion", "sprite": "SpriteRecord",
    "texture": "BatchTexture", "transform": "WorldTransform", "triangles": "BatchTriangles",
}
# The library has classes or parameters in their place.
INTERNAL_STRUCTS = {
    "effect_cost", "ended", "error", "event", "geometry", "loaders", "parameter", "profiler",
    "render_planner_options", "sampler", "save_options",
}
# They point into native memory, and so must stay on the stack.
REF_STRUCTS = {"attribute", "batch", "chunk", "info", "render_plan", "texture", "triangles"}
# A struct that a function reads has setters, but for the first of these, and so have the second.
READ_ONLY_STRUCTS = {"batch", "chunk"}
WRITABLE_STRUCTS = {"bounds", "color", "mesh_vertex", "sweep_answer"}

# By the prefix of their constants, of which the first that fits counts.
ENUMS = {
    "AXES": "Axes", "COLOR_SPACE": "OutputColorSpace", "DEPTH_TEST": "DepthTest",
    "DEPTH": "DepthRange", "AT_CAP": "AtCap", "GIVEN": "Given", "REGION": "RegionType",
    "EVENT": "ParticleEventType", "GEOMETRY": "GeometryType", "LAYOUT": "RecordLayout",
    "BLEND": "BlendFactor", "CULL": "CulledSide", "ATTRIBUTE": "AttributeKind",
    "TYPE": "AttributeType", "STREAM": "VertexStream", "ORDER": "InstanceOrder",
    "LANGUAGE": "ShaderLanguage", "SAMPLER": "SamplerRole", "BINDING": "TextureSource",
    "WRAP": "TextureWrap",
}
INTERNAL_ENUMS = {"Given", "GeometryType", "ParticleEventType"}
# The types of members that C declares as plain integers, by STRUCT.MEMBER or by MEMBER.
ENUM_MEMBERS = {
    "region.type": "RegionType", "geometry.type": "GeometryType", "type": "AttributeType",
    "at_cap": "AtCap", "given": "Given", "layout": "RecordLayout", "cull": "CulledSide",
    "kind": "AttributeKind", "stream": "VertexStream", "order": "InstanceOrder",
    "language": "ShaderLanguage", "role": "SamplerRole", "source": "TextureSource",
    "wrap_u": "TextureWrap", "wrap_v": "TextureWrap", "depth_test": "DepthTest",
    **dict.fromkeys(["source_factor", "destination_factor", "color_source", "color_destination",
                     "alpha_source", "alpha_destination"], "BlendFactor"),
}
# These have no property, or one that is written by hand.
HIDDEN_MEMBERS = {
    "struct_size", "reserved", "padding", "given", "simd", "profiler", "memory_size", "min_layer",
    "max_layer", "threads", "record_upload.bytes", "ribbon_vertex.erosion", "ribbon_vertex.width",
    "ribbon_point.across_x", "ribbon_point.across_y", "ribbon_point.across_z",
    "ribbon_point.scale",
}

# Each has another form in the C API, which the library calls.
UNUSED_FUNCTIONS = {
    "motes_world_draw_list", "motes_world_event", "motes_world_event_count", "motes_world_ended",
    "motes_world_ended_count", "motes_instance_set_number", "motes_instance_set_vector",
    "motes_instance_set_color",
}
