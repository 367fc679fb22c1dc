/** The format of the bound framebuffer's colour buffer, which a copy of its samples must share. */
function formatOfTarget(gl: WebGL2RenderingContext): number {
    const ask = (name: number): number =>
        gl.getFramebufferAttachmentParameter(
            gl.DRAW_FRAMEBUFFER,
            gl.COLOR_ATTACHMENT0,
            name,
        ) as number;
    const red = ask(gl.FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (ask(gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === gl.FLOAT) {
        // Texels of 32 bits cannot be filtered, and serve only where there are samples to resolve.
        if (red === 32 && gl.getParameter(gl.SAMPLES) !== 0) return gl.RGBA32F;
        return red === 11 ? gl.R11F_G11F_B10F : gl.RGBA16F;
    }
    if (ask(gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) === gl.SRGB) return gl.SRGB8_ALPHA8;
    if (red === 10) return gl.RGB10_A2;
    return ask(gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) === 0 ? gl.RGB8 : gl.RGBA8;
}

/** A copy of the picture so far, for distortion. */
export class SceneCopy {
    texture: WebGLTexture | null = null;
    readonly #gl: WebGL2RenderingContext;
    #framebuffer: WebGLFramebuffer | null = null;
    /** Asking for a format waits for the GPU. */
    readonly #formats = new WeakMap<object, number>();
    #format = 0;
    #width = 0;
    #height = 0;

    constructor(gl: WebGL2RenderingContext) {
        this.#gl = gl;
    }

    /** Copies the bound framebuffer from its origin to this corner. It uses the active texture unit. */
    take(right: number, top: number): void {
        const gl = this.#gl;
        const target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
        const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
        this.#makeRoom(this.#formatOf(target), right, top);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
        if (target === null) {
            gl.bindTexture(gl.TEXTURE_2D, this.texture);
            gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, right, top);
        } else {
            const isScissored = gl.isEnabled(gl.SCISSOR_TEST);
            gl.disable(gl.SCISSOR_TEST);
            gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (this.#framebuffer ??= gl.createFramebuffer()));
            gl.framebufferTexture2D(
                gl.DRAW_FRAMEBUFFER,
                gl.COLOR_ATTACHMENT0,
                gl.TEXTURE_2D,
                this.texture,
                0,
            );
            gl.blitFramebuffer(0, 0, right, top, 0, 0, right, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
            gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
            if (isScissored) gl.enable(gl.SCISSOR_TEST);
        }
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
    }

    delete(): void {
        this.#gl.deleteTexture(this.texture);
        this.#gl.deleteFramebuffer(this.#framebuffer);
    }

    #formatOf(target: WebGLFramebuffer | null): number {
        const gl = this.#gl;
        let format = this.#formats.get(target ?? gl);
        if (format === undefined) {
            format = target
                ? formatOfTarget(gl)
                : gl.getContextAttributes()?.alpha
                  ? gl.RGBA8
                  : gl.RGB8;
            this.#formats.set(target ?? gl, format);
        }
        return format;
    }

    #makeRoom(format: number, width: number, height: number): void {
        if (format === this.#format && width <= this.#width && height <= this.#height) return;
        const gl = this.#gl;
        this.#format = format;
        this.#width = Math.max(width, this.#width, 1);
        this.#height = Math.max(height, this.#height, 1);
        gl.deleteTexture(this.texture);
        gl.bindTexture(gl.TEXTURE_2D, (this.texture = gl.createTexture()));
        gl.texStorage2D(gl.TEXTURE_2D, 1, format, this.#width, this.#height);
    }
}
