import { OrthographicCamera, PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import type { Scene } from "three";

import { fieldOfView, slope } from "../view.ts";
import type { View } from "../view.ts";

/** The milliseconds that a picture took, as far as a worker can tell. */
export interface DrawTime {
    atLeast: number;
    atMost: number;
}

function cameraFor(view: View, aspect: number): OrthographicCamera | PerspectiveCamera {
    const [eye, target] = [new Vector3(...view.eye), new Vector3(...view.target)];
    const distance = eye.distanceTo(target);
    const [x, y, far] = [distance * slope * aspect, distance * slope, distance * 1000];
    const camera = view.flat
        ? new OrthographicCamera(-x, x, y, -y, -far, far)
        : new PerspectiveCamera(fieldOfView, aspect, distance / 100, far);
    camera.position.copy(eye);
    camera.lookAt(target);
    camera.updateMatrixWorld();
    return camera;
}

function sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Makes pictures of scenes with three.js, off the screen. */
export class Stage {
    readonly #canvas = new OffscreenCanvas(1, 1);
    readonly #renderer = new WebGLRenderer({ canvas: this.#canvas, antialias: true });
    readonly #gl = this.#renderer.getContext() as WebGL2RenderingContext;
    #fence: WebGLSync | null = null;
    #started = 0;
    #sent = 0;

    draw(scene: Scene, view: View, width: number, height: number, background: string): ImageBitmap {
        this.#started = performance.now();
        if (width !== this.#canvas.width || height !== this.#canvas.height) {
            this.#renderer.setSize(width, height, false);
        }
        this.#renderer.setClearColor(background);
        this.#renderer.render(scene, cameraFor(view, width / height));
        const gl = this.#gl;
        gl.deleteSync(this.#fence);
        this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        const picture = this.#canvas.transferToImageBitmap();
        this.#sent = performance.now();
        return picture;
    }

    /** Waits until the GPU has drawn the last picture, so that work never queues up there. */
    async finish(): Promise<DrawTime> {
        const gl = this.#gl;
        let busyUntil = this.#sent;
        while (this.#fence && gl.clientWaitSync(this.#fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
            busyUntil = performance.now();
            await sleep(2);
        }
        // The browser restores a lost context, as when a phone comes back to the page.
        while (gl.isContextLost()) await sleep(100);
        return { atLeast: busyUntil - this.#started, atMost: performance.now() - this.#started };
    }
}
