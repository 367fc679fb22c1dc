import { MotesError } from "../error.js";
import type { Shader, ShaderInput } from "../shader.js";

/**
 * A host's own last step for each pixel, such as its tone mapping. `code` defines
 * `void finish(bool is_light)`, which changes `fragment`; that is premultiplied. `is_light` is false
 * where the fragment filters or moves the picture behind it. `finish_uniforms` is a `vec4`.
 */
export interface Finish {
    readonly code: string;
    readonly uniforms: Float32Array;
}

export interface Program {
    readonly object: WebGLProgram;
    readonly frameUniforms: WebGLUniformLocation | null;
    readonly batchUniforms: WebGLUniformLocation | null;
    readonly finishUniforms: WebGLUniformLocation | null;
    readonly isLight: WebGLUniformLocation | null;
}

function finished(fragment: string, code: string): string {
    if (code === "") return fragment;
    return `${fragment.replace("void main()", "void shade()")}
uniform vec4 finish_uniforms;
uniform bool finish_is_light;
${code}
void main() {
    shade();
    finish(finish_is_light);
}
`;
}

/** Leaves the program in use. */
function link(gl: WebGL2RenderingContext, shader: Shader, finish: string): Program {
    const object = gl.createProgram();
    const stages = [
        [gl.createShader(gl.VERTEX_SHADER), shader.vertex],
        [gl.createShader(gl.FRAGMENT_SHADER), finished(shader.fragment, finish)],
    ] as const;
    for (const [stage, source] of stages) {
        if (stage === null) continue; // The context is lost.
        gl.shaderSource(stage, source);
        gl.compileShader(stage);
        gl.attachShader(object, stage);
    }
    gl.linkProgram(object);
    const fails = gl.getProgramParameter(object, gl.LINK_STATUS) === false && !gl.isContextLost();
    const logs = fails ? stages.map(([stage]) => stage && gl.getShaderInfoLog(stage)) : [];
    for (const [stage] of stages) gl.deleteShader(stage);
    if (fails) {
        const log = [...logs, gl.getProgramInfoLog(object)].join("").trim();
        gl.deleteProgram(object);
        throw new MotesError("graphics_error", `a shader does not compile: ${log}`);
    }
    gl.useProgram(object);
    const uniform = (name: string): WebGLUniformLocation | null =>
        gl.getUniformLocation(object, name);
    for (const [unit, { name }] of shader.samplers.entries()) gl.uniform1i(uniform(name), unit);
    return {
        object,
        frameUniforms: uniform("frame_uniforms"),
        batchUniforms: uniform("batch_uniforms"),
        finishUniforms: uniform("finish_uniforms"),
        isLight: uniform("finish_is_light"),
    };
}

/** One of the planner's shaders, linked for each finish that it is drawn with. */
export class Programs {
    readonly inputs: readonly ShaderInput[];
    readonly #gl: WebGL2RenderingContext;
    readonly #shader: Shader;
    readonly #byFinish = new Map<string, Program>();

    constructor(gl: WebGL2RenderingContext, shader: Shader) {
        this.inputs = shader.inputs;
        this.#gl = gl;
        this.#shader = shader;
    }

    for(finish: string): Program {
        let program = this.#byFinish.get(finish);
        if (program === undefined)
            this.#byFinish.set(finish, (program = link(this.#gl, this.#shader, finish)));
        return program;
    }

    delete(): void {
        for (const { object } of this.#byFinish.values()) this.#gl.deleteProgram(object);
    }
}
