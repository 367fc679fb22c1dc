// `motes/webgl`: draws a list in any WebGL 2 context. `motes/three` and `motes/pixi` are made of it.
import type { DrawList } from "./draw-list.js";
import * as C from "./generated/c.js";
import { RenderPlanner } from "./render-planner.js";
import type { DrawCall, PlanOptions, RenderPlan } from "./render-planner.js";
import type { BlendFactor } from "./shader.js";
import { at } from "./values.js";
import { HostBindings } from "./webgl/bindings.js";
import type { Finish, Program, Programs } from "./webgl/programs.js";
import { Resources } from "./webgl/resources.js";

export type { Finish };

export interface RenderOptions extends PlanOptions {
    /** The scene's depth, for `sceneDepth`. It may not be attached to what is drawn into. */
    depthTexture?: WebGLTexture | undefined;
    finish?: Finish | undefined;
}

function blendFactors(gl: WebGL2RenderingContext): Record<BlendFactor, number> {
    return {
        zero: gl.ZERO,
        one: gl.ONE,
        source_color: gl.SRC_COLOR,
        one_minus_source_color: gl.ONE_MINUS_SRC_COLOR,
        source_alpha: gl.SRC_ALPHA,
        one_minus_source_alpha: gl.ONE_MINUS_SRC_ALPHA,
        destination_alpha: gl.DST_ALPHA,
        one_minus_destination_alpha: gl.ONE_MINUS_DST_ALPHA,
        destination_color: gl.DST_COLOR,
        one_minus_destination_color: gl.ONE_MINUS_DST_COLOR,
        source_alpha_saturate: gl.SRC_ALPHA_SATURATE,
    };
}

const noOptions: RenderOptions = {};

/**
 * Draws into the bound framebuffer, with the host's viewport, depth test, scissor and stencil. The
 * host turns face culling off. A draw leaves all bindings as they were, blending on and set for
 * premultiplied alpha, and depth writing off. After a lost context it makes what it needs again.
 */
export class Renderer {
    readonly #gl: WebGL2RenderingContext;
    readonly #planner: RenderPlanner;
    readonly #host: HostBindings;
    readonly #factors: Record<BlendFactor, number>;
    #resources: Resources | undefined;

    /** `createMotes` must have finished. */
    constructor(gl: WebGL2RenderingContext) {
        this.#gl = gl;
        const maxTextureSide = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? 0;
        this.#planner = new RenderPlanner({ maxTextureSide });
        this.#host = new HostBindings(gl);
        this.#factors = blendFactors(gl);
        gl.canvas.addEventListener("webglcontextlost", this.#forget);
    }

    /** Returns the number of draw calls. */
    draw(list: DrawList, options: RenderOptions = noOptions): number {
        const gl = this.#gl;
        if (list.count === 0 || gl.isContextLost()) return 0;
        const plan = this.#planner.plan(list, options);
        const resources = (this.#resources ??= new Resources(gl));
        this.#host.save();
        try {
            gl.bindVertexArray(resources.vertexArray);
            resources.add(plan, this.#host);
            this.#upload(plan, list.bytes, resources);
            this.#submit(plan, options, resources);
        } finally {
            gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
            gl.depthMask(false);
            this.#host.restore();
        }
        return plan.drawCount;
    }

    /** Frees its textures and meshes. Each is uploaded again when it is next drawn. */
    forgetTextures(): void {
        this.#planner.forgetTextures();
        this.#resources?.deleteAssets();
    }

    dispose(): void {
        this.#gl.canvas.removeEventListener("webglcontextlost", this.#forget);
        this.#resources?.delete();
        this.#resources = undefined;
        this.#planner.dispose();
    }

    readonly #forget = (): void => {
        this.#planner.forget();
        this.#resources = undefined;
    };

    /** Takes new storage, so that the driver need not wait for the last draws. */
    #upload(plan: RenderPlan, memory: Uint8Array, resources: Resources): void {
        const gl = this.#gl;
        gl.bindBuffer(gl.ARRAY_BUFFER, resources.records);
        if (plan.uploadCount !== 1)
            gl.bufferData(gl.ARRAY_BUFFER, plan.recordBytes, gl.STREAM_DRAW);
        for (let i = 0; i < plan.uploadCount; i++) {
            const { data, bytes, offset } = at(plan.uploads, i);
            if (plan.uploadCount === 1)
                gl.bufferData(gl.ARRAY_BUFFER, memory, gl.STREAM_DRAW, data, bytes);
            else gl.bufferSubData(gl.ARRAY_BUFFER, offset, memory, data, bytes);
        }
    }

    #submit(plan: RenderPlan, options: RenderOptions, resources: Resources): void {
        const gl = this.#gl;
        const { finish } = options;
        gl.enable(gl.BLEND);
        gl.blendEquation(gl.FUNC_ADD);
        let inUse: Program | undefined;
        for (let i = 0; i < plan.drawCount; i++) {
            const draw = at(plan.draws, i);
            const programs = at(resources.programs, draw.shader);
            const program = programs.for(finish?.code ?? "");
            if (program !== inUse) {
                inUse = program;
                gl.useProgram(program.object);
                gl.uniform4fv(program.frameUniforms, plan.frameUniforms);
                if (finish) gl.uniform4fv(program.finishUniforms, finish.uniforms);
            }
            gl.uniform4fv(program.batchUniforms, draw.uniforms);
            if (finish) gl.uniform1i(program.isLight, Number(isLight(draw)));
            if (draw.copiesScene) this.#copyScene(options, resources);
            this.#bindTextures(draw, options, resources);
            this.#bindInputs(draw, programs, resources);
            this.#drawOne(draw);
        }
    }

    #copyScene({ target }: RenderOptions, resources: Resources): void {
        const gl = this.#gl;
        const viewport = target?.viewport ?? (gl.getParameter(gl.VIEWPORT) as Int32Array);
        this.#host.borrow(0);
        resources.scene.take(at(viewport, 0) + at(viewport, 2), at(viewport, 1) + at(viewport, 3));
    }

    #bindTextures(draw: DrawCall, options: RenderOptions, resources: Resources): void {
        const gl = this.#gl;
        for (let unit = 0; unit < draw.textureCount; unit++) {
            const binding = at(draw.bindings, unit);
            const ofScene =
                binding.source === "scene" ? resources.scene.texture : options.depthTexture;
            const texture =
                binding.source === "slot" ? resources.textures[binding.handle] : ofScene;
            this.#host.borrow(unit);
            gl.bindTexture(gl.TEXTURE_2D, texture ?? null);
            gl.bindSampler(unit, resources.samplerFor(binding));
        }
    }

    /** WebGL has no base instance, so the inputs move to the batch's records. */
    #bindInputs(draw: DrawCall, { inputs }: Programs, resources: Resources): void {
        const gl = this.#gl;
        const mesh = draw.hasMesh ? at(resources.meshes, draw.mesh) : undefined;
        let bound: WebGLBuffer | undefined;
        for (let location = 0; location < inputs.length; location++) {
            const { stream, offset, parts, type } = at(inputs, location);
            let buffer = resources.records;
            let start = stream === "records" ? draw.recordsOffset : draw.extrasOffset;
            let stride = stream === "records" ? draw.recordsStride : draw.extrasStride;
            if (mesh !== undefined && stream !== "records" && stream !== "extras") {
                buffer = stream === "mesh_vertices" ? mesh.vertices : mesh.colors;
                stride = stream === "mesh_vertices" ? C.MeshVertex.size : C.Color.size;
                start = 0;
            }
            if (buffer !== bound) gl.bindBuffer(gl.ARRAY_BUFFER, (bound = buffer));
            if (location >= resources.enabledInputs) gl.enableVertexAttribArray(location);
            gl.vertexAttribDivisor(
                location,
                Number(draw.instanced && buffer === resources.records),
            );
            const kind = type === "float16" ? gl.HALF_FLOAT : gl.FLOAT;
            gl.vertexAttribPointer(location, parts, kind, false, stride, start + offset);
        }
        for (let i = inputs.length; i < resources.enabledInputs; i++)
            gl.disableVertexAttribArray(i);
        resources.enabledInputs = inputs.length;
        if (mesh !== undefined) gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
    }

    #drawOne(draw: DrawCall): void {
        const gl = this.#gl;
        const factors = this.#factors;
        gl.depthMask(draw.writesDepth);
        gl.blendFuncSeparate(
            factors[draw.colorSource],
            factors[draw.colorDestination],
            factors[draw.alphaSource],
            factors[draw.alphaDestination],
        );
        const { vertexCount, instanceCount } = draw;
        if (draw.hasMesh)
            gl.drawElementsInstanced(gl.TRIANGLES, vertexCount, gl.UNSIGNED_INT, 0, instanceCount);
        else gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, vertexCount, instanceCount);
    }
}

function isLight({ readsScene, colorSource }: DrawCall): boolean {
    return !readsScene && (colorSource === "one" || colorSource === "source_alpha");
}
