import type { RenderPlan, TextureBinding } from "../render-planner.js";
import { withPlainUnpacking, type HostBindings } from "./bindings.js";
import { Programs } from "./programs.js";
import { SceneCopy } from "./scene-copy.js";

export interface MeshBuffers {
    readonly vertices: WebGLBuffer;
    readonly colors: WebGLBuffer;
    readonly indices: WebGLBuffer;
}

const wraps = { clamp: 0, repeat: 1, mirror: 2 } as const;

/** All that a renderer has made in its context, by the planner's slots. A lost context takes it. */
export class Resources {
    readonly programs: Programs[] = [];
    readonly textures: WebGLTexture[] = [];
    readonly meshes: MeshBuffers[] = [];
    readonly vertexArray: WebGLVertexArrayObject;
    readonly records: WebGLBuffer;
    readonly scene: SceneCopy;
    /** How many of the vertex array's inputs are enabled. */
    enabledInputs = 0;
    readonly #gl: WebGL2RenderingContext;
    readonly #samplers = new Map<number, WebGLSampler>();

    constructor(gl: WebGL2RenderingContext) {
        this.#gl = gl;
        this.vertexArray = gl.createVertexArray();
        this.records = gl.createBuffer();
        this.scene = new SceneCopy(gl);
    }

    /** Makes what is new in a plan. Its own vertex array is bound. */
    add(plan: RenderPlan, host: HostBindings): void {
        if (plan.newShaders.length > 0) this.#addShaders(plan);
        if (plan.newTextureLevels.length > 0) this.#addTextures(plan, host);
        if (plan.newMeshes.length > 0) this.#addMeshes(plan);
    }

    samplerFor(binding: TextureBinding): WebGLSampler {
        const filters = 2 * Number(binding.nearest) + Number(binding.mipmapped);
        const key = 9 * filters + 3 * wraps[binding.wrapU] + wraps[binding.wrapV];
        let sampler = this.#samplers.get(key);
        if (sampler === undefined) this.#samplers.set(key, (sampler = this.#makeSampler(binding)));
        return sampler;
    }

    deleteAssets(): void {
        for (const texture of this.textures.splice(0)) this.#gl.deleteTexture(texture);
        for (const mesh of this.meshes.splice(0)) this.#deleteMesh(mesh);
    }

    delete(): void {
        const gl = this.#gl;
        this.deleteAssets();
        for (const programs of this.programs) programs.delete();
        for (const sampler of this.#samplers.values()) gl.deleteSampler(sampler);
        gl.deleteVertexArray(this.vertexArray);
        gl.deleteBuffer(this.records);
        this.scene.delete();
    }

    #addShaders(plan: RenderPlan): void {
        for (const shader of plan.newShaders) {
            this.programs[shader.slot]?.delete();
            this.programs[shader.slot] = new Programs(this.#gl, shader);
        }
    }

    #addTextures(plan: RenderPlan, host: HostBindings): void {
        const gl = this.#gl;
        host.borrow(0);
        withPlainUnpacking(gl, () => {
            for (const {
                slot,
                level,
                levelCount,
                width,
                height,
                pixels,
            } of plan.newTextureLevels) {
                if (level === 0) {
                    gl.deleteTexture(this.textures[slot] ?? null);
                    gl.bindTexture(gl.TEXTURE_2D, (this.textures[slot] = gl.createTexture()));
                    gl.texStorage2D(gl.TEXTURE_2D, levelCount, gl.RGBA8, width, height);
                }
                gl.texSubImage2D(
                    gl.TEXTURE_2D,
                    level,
                    0,
                    0,
                    width,
                    height,
                    gl.RGBA,
                    gl.UNSIGNED_BYTE,
                    pixels,
                );
            }
        });
    }

    #addMeshes(plan: RenderPlan): void {
        const gl = this.#gl;
        const upload = (target: number, data: ArrayBufferView): WebGLBuffer => {
            const buffer = gl.createBuffer();
            gl.bindBuffer(target, buffer);
            gl.bufferData(target, data, gl.STATIC_DRAW);
            return buffer;
        };
        for (const { slot, vertices, colors, indices } of plan.newMeshes) {
            this.#deleteMesh(this.meshes[slot]);
            this.meshes[slot] = {
                vertices: upload(gl.ARRAY_BUFFER, vertices),
                colors: upload(gl.ARRAY_BUFFER, colors),
                indices: upload(gl.ELEMENT_ARRAY_BUFFER, indices),
            };
        }
    }

    #deleteMesh(mesh: MeshBuffers | undefined): void {
        if (mesh === undefined) return;
        for (const buffer of [mesh.vertices, mesh.colors, mesh.indices])
            this.#gl.deleteBuffer(buffer);
    }

    #makeSampler({ nearest, mipmapped, wrapU, wrapV }: TextureBinding): WebGLSampler {
        const gl = this.#gl;
        const modes = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
        const filter = nearest ? gl.NEAREST : gl.LINEAR;
        const acrossLevels = nearest ? gl.NEAREST_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_LINEAR;
        const sampler = gl.createSampler();
        gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, mipmapped ? acrossLevels : filter);
        gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter);
        gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, modes[wrapU]);
        gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, modes[wrapV]);
        return sampler;
    }
}
