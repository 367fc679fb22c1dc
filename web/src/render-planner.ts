import { loadersOf, Assets, type AssetSource, type Image, type Mesh } from "./assets.js";
import { writeCamera, type Camera } from "./camera.js";
import { callback, core, FloatView, Resource } from "./core.js";
import type { DrawList } from "./draw-list.js";
import * as C from "./generated/c.js";
import { writeLight, writeTarget, type SceneLight, type TargetSpace } from "./scene.js";
import { shaderAt, type BlendFactor, type Language, type Shader } from "./shader.js";
import { constantOf, nameOf } from "./values.js";

export type DepthTest = keyof typeof C.DepthTestEnum;

export interface PlannerOptions {
    language?: Language;
    /** A larger image is halved until it fits; by default 4096. */
    maxTextureSide?: number;
    /** Asked first, in each plan: the host's own whole number for a texture that it has, or 0. */
    findTexture?: (source: string, premultiplied: boolean) => number;
}

/** What is drawn into, and the scene round the particles. */
export interface PlanOptions {
    /** By default the one that the list was made for. */
    camera?: Camera;
    target?: TargetSpace;
    light?: SceneLight;
    /** By default "automatic", which is reversed if the camera's projection is. */
    depthTest?: DepthTest;
    /** The renderer can bind the scene's depth, for soft particles. */
    sceneDepth?: boolean;
    /** The target takes linear colours, to which those of an sRGB list are then converted. */
    linearTarget?: boolean;
}

/** What one of a shader's samplers reads, and all that sampler's state. */
export interface TextureBinding {
    source: keyof typeof C.BindingEnum;
    /** The slot of a texture, or what `findTexture` gave. */
    handle: number;
    wrapU: keyof typeof C.WrapEnum;
    wrapV: keyof typeof C.WrapEnum;
    nearest: boolean;
    mipmapped: boolean;
}

type Factors = "colorSource" | "colorDestination" | "alphaSource" | "alphaDestination";

/** One draw call: of a mesh's triangles by its 32-bit indices, or else of a triangle strip. */
export type DrawCall = Omit<C.DrawCall, Factors | "textures"> &
    Record<Factors, BlendFactor> & {
        /** The first `textureCount` are for the shader's samplers. */
        bindings: TextureBinding[];
    };

/**
 * A draw list as the commands that draw it. Each resource is listed once, in the first plan that
 * needs it, and replaces what its slot held. The next plan uses the same objects again.
 */
export interface RenderPlan {
    newShaders: readonly (Shader & { slot: number })[];
    /** A texture's mipmap levels follow each other, from 0. */
    newTextureLevels: readonly (Image & { slot: number; level: number; levelCount: number })[];
    newMeshes: readonly (Mesh & { slot: number })[];
    /** The size of the frame's vertex buffer. */
    recordBytes: number;
    /** The first `uploadCount` go from `data` in the list's `bytes` to `offset` in that buffer. */
    uploads: C.RecordUpload[];
    uploadCount: number;
    frameUniforms: Float32Array;
    /** The first `drawCount` are to be drawn, in order. */
    draws: DrawCall[];
    drawCount: number;
    depthTest: DepthTest;
}

const nothing: readonly never[] = Object.freeze([]);
const noOptions: PlanOptions = {};

// The places of a plan's arguments and its result, in the planner's own memory.
const planAt = 0;
const optionsAt = planAt + C.RenderPlan.size;
const cameraAt = optionsAt + C.RenderPlanOptions.size;
const lightAt = cameraAt + C.Camera.size;
const targetAt = lightAt + C.SceneLight.size;
const memorySize = targetAt + C.TargetSpace.size;

function destroyPlanner(memory: number, findTexture: number, planner: number): void {
    core.c._motes_render_planner_destroy(planner);
    core.c._free(memory);
    if (findTexture !== 0) core.c.removeFunction(findTexture);
}

function finderOf(find: PlannerOptions["findTexture"]): number {
    if (find === undefined) return 0;
    return callback("jiiji", (_: number, source: number, _id: bigint, premultiplied: number) =>
        BigInt(find(core.textAt(source), premultiplied !== 0)),
    );
}

/** Hands out a list's assets, and notices when one that it has handed out is replaced. */
class GivenAssets implements AssetSource {
    readonly #given = new Assets();
    #assets = this.#given;
    #revision = 0;

    /** Returns true if they have another image or mesh in the place of one that was given. */
    use(assets: Assets): boolean {
        this.#assets = assets;
        if (assets.revision === this.#revision || assets.revision === 0) return false;
        this.#revision = assets.revision;
        return (
            differ(this.#given.images, assets.images) || differ(this.#given.meshes, assets.meshes)
        );
    }

    forget(): void {
        this.#given.images.clear();
        this.#given.meshes.clear();
    }

    image(source: string): Image | undefined {
        const image = this.#assets.image(source);
        if (image !== undefined) this.#given.images.set(source, image);
        return image;
    }

    mesh(source: string): Mesh | undefined {
        const mesh = this.#assets.mesh(source);
        if (mesh !== undefined) this.#given.meshes.set(source, mesh);
        return mesh;
    }
}

function differ<T>(given: Map<string, T>, now: Map<string, T>): boolean {
    for (const [source, asset] of given) if ((now.get(source) ?? asset) !== asset) return true;
    return false;
}

/** Turns draw lists into plans, and remembers which resources its renderer has been given. */
export class RenderPlanner extends Resource {
    readonly #memory: number;
    readonly #assets = new GivenAssets();
    readonly #frameUniforms = new FloatView();
    readonly #header: C.RenderPlan;
    readonly #plan: RenderPlan = {
        newShaders: nothing,
        newTextureLevels: nothing,
        newMeshes: nothing,
        recordBytes: 0,
        uploads: [],
        uploadCount: 0,
        frameUniforms: new Float32Array(0),
        draws: [],
        drawCount: 0,
        depthTest: "standard",
    };

    /** @internal */
    constructor(options: PlannerOptions) {
        const { pointer: loaders, loadMeshColors } = loadersOf(undefined);
        const language = constantOf(C.LanguageEnum, options.language ?? "glsl_es");
        const findTexture = finderOf(options.findTexture);
        const given = { ...options, language, loaders, loadMeshColors, findTexture };
        const made = core.create((to) =>
            core.c._motes_render_planner_create(core.struct(C.RenderPlannerOptions, given), to),
        );
        const memory = core.allocate(memorySize);
        super(made, destroyPlanner.bind(undefined, memory, findTexture));
        this.#memory = memory;
        this.#header = core.read(C.RenderPlan, memory + planAt);
        core.setWord(memory + planAt, C.RenderPlan.size);
        core.setWord(memory + optionsAt, C.RenderPlanOptions.size);
    }

    /** The renderer must create the new resources of every plan, even of one that it does not draw. */
    plan(list: DrawList, options: PlanOptions = noOptions): RenderPlan {
        const planner = this.pointer;
        const memory = this.#memory;
        if (this.#assets.use(list.assets)) this.forgetTextures();
        loadersOf(this.#assets);
        writePlanOptions(memory, options);
        const camera = writeCamera(memory + cameraAt, options.camera);
        const status = core.c._motes_render_planner_plan(
            planner,
            list.pointer,
            camera,
            memory + optionsAt,
            memory + planAt,
            core.error,
        );
        if (status !== C.StatusEnum.ok) this.forget(); // The renderer never sees what this plan listed.
        core.check(status);
        const header = core.read(C.RenderPlan, memory + planAt, this.#header);
        const plan = this.#plan;
        readResources(header, plan);
        readDraws(header, plan);
        plan.frameUniforms = this.#frameUniforms.of(header.frameUniforms, header.frameUniformCount);
        return plan;
    }

    /** Empties the slots of textures and meshes. Each is listed again when it is next drawn. */
    forgetTextures(): void {
        core.c._motes_render_planner_forget_textures(this.pointer);
        this.#assets.forget();
    }

    /** Empties all slots, as after a lost context. */
    forget(): void {
        this.forgetTextures();
        core.c._motes_render_planner_forget_shaders(this.pointer);
    }
}

function writePlanOptions(memory: number, options: PlanOptions): void {
    const at = memory + optionsAt;
    const places = C.RenderPlanOptions.at;
    core.setWord(at + places.target, writeTarget(memory + targetAt, options.target));
    core.setWord(at + places.light, writeLight(memory + lightAt, options.light));
    core.setWord(at + places.depthTest, constantOf(C.DepthTestEnum, options.depthTest));
    core.bytes[at + places.sceneDepth] = Number(options.sceneDepth === true);
    core.bytes[at + places.linearTarget] = Number(options.linearTarget === true);
}

/** Shaders come first, since reading them takes memory, whose growth would empty the views. */
function readResources(header: C.RenderPlan, plan: RenderPlan): void {
    const { newShaderCount: shaders, newTextureLevelCount: levels, newMeshCount: meshes } = header;
    plan.newShaders = plan.newTextureLevels = plan.newMeshes = nothing;
    if (shaders > 0)
        plan.newShaders = core.readArray(C.NewShader, header.newShaders, shaders).map(newShader);
    if (levels > 0)
        plan.newTextureLevels = core
            .readArray(C.NewTextureLevel, header.newTextureLevels, levels)
            .map(newLevel);
    if (meshes > 0)
        plan.newMeshes = core.readArray(C.NewMesh, header.newMeshes, meshes).map(newMesh);
}

function newShader({ shader, slot }: C.NewShader): RenderPlan["newShaders"][number] {
    return { ...shaderAt(shader), slot };
}

function newLevel(level: C.NewTextureLevel): RenderPlan["newTextureLevels"][number] {
    const { pixels, width, height } = level;
    return { ...level, pixels: core.bytes.subarray(pixels, pixels + 4 * width * height) };
}

function newMesh(mesh: C.NewMesh): RenderPlan["newMeshes"][number] {
    const { buffer } = core.bytes;
    return {
        slot: mesh.slot,
        vertices: new Float32Array(
            buffer,
            mesh.vertices,
            (mesh.vertexCount * C.MeshVertex.size) / 4,
        ),
        colors: new Float32Array(buffer, mesh.colors, mesh.colors === 0 ? 0 : 4 * mesh.vertexCount),
        indices: new Uint32Array(buffer, mesh.indices, mesh.indexCount),
    };
}

/** An object that has just been read into holds C's constants where its type has their names. */
function named<Name extends string>(constants: Readonly<Record<Name, number>>, read: Name): Name {
    return nameOf(constants, read as unknown as number);
}

function readDraws(header: C.RenderPlan, plan: RenderPlan): void {
    plan.recordBytes = header.recordBytes;
    plan.depthTest = nameOf(C.DepthTestEnum, header.depthTest);
    plan.uploadCount = header.uploadCount;
    for (let i = 0; i < plan.uploadCount; i++)
        plan.uploads[i] = core.read(
            C.RecordUpload,
            header.uploads + i * C.RecordUpload.size,
            plan.uploads[i],
        );
    plan.drawCount = header.drawCount;
    for (let i = 0; i < plan.drawCount; i++) {
        const at = header.draws + i * C.DrawCall.size;
        const draw = (plan.draws[i] ??= { bindings: [] } as unknown as DrawCall);
        core.read(C.DrawCall, at, draw as unknown as C.DrawCall);
        draw.colorSource = named(C.BlendEnum, draw.colorSource);
        draw.colorDestination = named(C.BlendEnum, draw.colorDestination);
        draw.alphaSource = named(C.BlendEnum, draw.alphaSource);
        draw.alphaDestination = named(C.BlendEnum, draw.alphaDestination);
        readBindings(core.word(at + C.DrawCall.at.textures), draw);
    }
}

function readBindings(first: number, draw: DrawCall): void {
    for (let i = 0; i < draw.textureCount; i++) {
        const binding = (draw.bindings[i] ??= {} as TextureBinding);
        core.read(
            C.TextureBinding,
            first + i * C.TextureBinding.size,
            binding as unknown as C.TextureBinding,
        );
        binding.source = named(C.BindingEnum, binding.source);
        binding.wrapU = named(C.WrapEnum, binding.wrapU);
        binding.wrapV = named(C.WrapEnum, binding.wrapV);
    }
}
