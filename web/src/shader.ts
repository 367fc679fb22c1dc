import { core } from "./core.js";
import * as C from "./generated/c.js";
import type { ColorSpace } from "./options.js";
import { constantOf, nameOf } from "./values.js";

/** By default "glsl_es", which is that of WebGL 2. */
export type Language = keyof typeof C.LanguageEnum;

export type BlendFactor = keyof typeof C.BlendEnum;

/** What a shader depends on, beside its batch. */
export interface ShaderOptions {
    language?: Language;
    /** The world's. */
    colorSpace?: ColorSpace;
    /** The host gives its depth, for soft particles. */
    sceneDepth?: boolean;
    /** The scene has fog. */
    fog?: boolean;
    /** The list has lights. */
    pointLights?: boolean;
    /** The batch's mesh has colours. */
    vertexColors?: boolean;
    /** In place of the batch's own, for each pass of one that has its `farSideFirst`. */
    cull?: keyof typeof C.CullEnum;
}

export interface ShaderInput {
    stream: keyof typeof C.StreamEnum;
    /** In bytes, within one element of its stream. */
    offset: number;
    parts: number;
    type: keyof typeof C.TypeEnum;
}

export interface ShaderSampler {
    /** Of its uniform. */
    name: string;
    role: keyof typeof C.SamplerEnum;
    /** For the role "texture", its index in `Batch.textures`. */
    texture: number;
}

/** The text of a batch's two shaders, and what they read. */
export interface Shader {
    vertex: string;
    fragment: string;
    /** By location. */
    inputs: ShaderInput[];
    samplers: ShaderSampler[];
}

export function shaderOptionsArgument(options: ShaderOptions): number {
    const language = constantOf(C.LanguageEnum, options.language ?? "glsl_es");
    const colorSpace = constantOf(C.ColorSpaceEnum, options.colorSpace);
    return core.struct(C.ShaderOptions, { ...options, language, colorSpace });
}

export function inputOf(input: C.Input): ShaderInput {
    const { offset, parts } = input;
    return {
        stream: nameOf(C.StreamEnum, input.stream),
        offset,
        parts,
        type: nameOf(C.TypeEnum, input.type),
    };
}

/** A copy of a `motes_shader`. */
export function shaderAt(shader: number): Shader {
    const { c } = core;
    return {
        vertex: core.textAt(c._motes_shader_vertex(shader)),
        fragment: core.textAt(c._motes_shader_fragment(shader)),
        inputs: core.list(C.Input, (i, to) => c._motes_shader_input(shader, i, to)).map(inputOf),
        samplers: core
            .list(C.Sampler, (i, to) => c._motes_shader_sampler(shader, i, to))
            .map((it) => ({ ...it, role: nameOf(C.SamplerEnum, it.role) })),
    };
}
