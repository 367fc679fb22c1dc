export { MotesError } from "./error.js";
export { createMotes } from "./motes.js";

export type { Assets, Image, Mesh } from "./assets.js";
export type { Attribute, Batch, BatchTexture, Material, RenderState } from "./batch.js";
export type { Body, BodyOptions, Geometry, Ray, RayHit } from "./bodies.js";
export type { Chunk, Profiler, SweepAnswer, Sweeper } from "./callbacks.js";
export type { Axes, Camera, DepthRange, OrthographicView, PerspectiveView } from "./camera.js";
export type { DrawList, DrawOptions } from "./draw-list.js";
export type { Effect, Parameter, ParameterValue } from "./effect.js";
export type { Emitter, Particle, ParticleValues } from "./emitter.js";
export type { ErrorCode, Problem } from "./error.js";
export type { Instance, InstanceInfo, Modifiers } from "./instance.js";
export type { FileData, Files } from "./loading/folder.js";
export type { WasmSource } from "./module.js";
export type { LoadOptions, Motes, MotesOptions } from "./motes.js";
export type { Budget, ColorSpace, ForceField, PlayOptions, WorldSettings } from "./options.js";
export type { Quads, Triangles } from "./quads.js";
export type * from "./render-planner.js";
export type { SceneLight, TargetSpace } from "./scene.js";
export type {
    BlendFactor,
    Language,
    Shader,
    ShaderInput,
    ShaderOptions,
    ShaderSampler,
} from "./shader.js";
export type {
    Bounds,
    Color,
    ColorLike,
    Quat,
    QuatLike,
    Region,
    Transform,
    TransformLike,
    Vec3,
    Vec3Like,
} from "./values.js";
export type * from "./world.js";
