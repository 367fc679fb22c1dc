/**
 * Puts the host's bindings back after a draw, so that what it has cached of them stays true. A
 * browser answers these queries by itself, without waiting for the GPU.
 */
export class HostBindings {
    readonly #gl: WebGL2RenderingContext;
    #program: WebGLProgram | null = null;
    #vertexArray: WebGLVertexArrayObject | null = null;
    #buffer: WebGLBuffer | null = null;
    #activeUnit = 0;
    #units = 0;
    readonly #textures: (WebGLTexture | null)[] = [];
    readonly #samplers: (WebGLSampler | null)[] = [];

    constructor(gl: WebGL2RenderingContext) {
        this.#gl = gl;
    }

    save(): void {
        const gl = this.#gl;
        this.#program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
        this.#vertexArray = gl.getParameter(
            gl.VERTEX_ARRAY_BINDING,
        ) as WebGLVertexArrayObject | null;
        this.#buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
        this.#activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE) as number;
        this.#units = 0;
    }

    /** Makes a texture unit the active one. Those before it have been borrowed already. */
    borrow(unit: number): void {
        const gl = this.#gl;
        gl.activeTexture(gl.TEXTURE0 + unit);
        if (unit < this.#units) return;
        this.#textures[unit] = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
        this.#samplers[unit] = gl.getParameter(gl.SAMPLER_BINDING) as WebGLSampler | null;
        this.#units = unit + 1;
    }

    restore(): void {
        const gl = this.#gl;
        if (gl.isContextLost()) return;
        for (let unit = 0; unit < this.#units; unit++) {
            gl.activeTexture(gl.TEXTURE0 + unit);
            gl.bindTexture(gl.TEXTURE_2D, this.#textures[unit] ?? null);
            gl.bindSampler(unit, this.#samplers[unit] ?? null);
        }
        gl.activeTexture(this.#activeUnit);
        gl.bindVertexArray(this.#vertexArray);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
        gl.useProgram(this.#program);
    }
}

/** Runs uploads of tightly packed pixels, whatever the host has set for its own. */
export function withPlainUnpacking(gl: WebGL2RenderingContext, upload: () => void): void {
    const names = [
        gl.UNPACK_FLIP_Y_WEBGL,
        gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
        gl.UNPACK_ROW_LENGTH,
        gl.UNPACK_SKIP_PIXELS,
        gl.UNPACK_SKIP_ROWS,
        gl.UNPACK_ALIGNMENT,
    ];
    const saved = names.map((name) => [name, gl.getParameter(name) as number] as const);
    for (const name of names) gl.pixelStorei(name, name === gl.UNPACK_ALIGNMENT ? 4 : 0);
    upload();
    for (const [name, value] of saved) gl.pixelStorei(name, value);
}
