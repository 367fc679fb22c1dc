import * as PIXI from "pixi.js";
import type { Batch } from "../batch.js";
import type { DrawList } from "../draw-list.js";
import type { Effect } from "../effect.js";
import type { EffectContainer } from "../pixi.js";
import type { Stage } from "./stage.js";

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Nothing within so many pixels of the screen's plane is clipped. */
const depth = 1e6;

const layered = new WeakMap<Effect, boolean>();

/** In one list, the engine would put such an effect's layers over or under its neighbours'. */
function hasLayers({ effect }: EffectContainer): boolean {
    let has = layered.get(effect);
    if (has === undefined)
        layered.set(effect, (has = effect.disposed || effect.batches().some(isOffLayer)));
    return has;
}

function isOffLayer({ layer }: Batch): boolean {
    return layer !== 0;
}

/** Draws effects where PixiJS comes to them among its instructions. */
export class Drawer {
    readonly #stage: Stage;
    readonly #state = PIXI.State.for2d();
    readonly #toClip = new PIXI.Matrix();
    readonly #camera = {
        view: identity,
        projection: Float32Array.from(identity),
        width: 0,
        height: 0,
    };
    readonly #options = { target: { viewport: new Float32Array(4) } };

    constructor(stage: Stage) {
        this.#stage = stage;
        this.#camera.projection[10] = 1 / depth;
    }

    /** Draws the container, and the effects that PixiJS would draw straight after it. */
    draw(first: EffectContainer, renderer: PIXI.WebGLRenderer): void {
        const { isDrawn } = first;
        first.isDrawn = false;
        if (isDrawn || !this.#describeView(first, renderer)) return;
        const count = this.#countRun(first);
        const list = this.#listOf(first, count, renderer);
        for (let i = 1; i < count; i++) after(first, i).isDrawn = true;
        if (list === undefined) return;
        renderer.state.set(this.#state);
        this.#stage.rendererFor(renderer.gl).draw(list, this.#options);
    }

    #countRun(first: EffectContainer): number {
        const { instructions, index } = first.place;
        if (instructions?.instructions[index] !== first || hasLayers(first)) return 1;
        const space = first.space ?? first.parent;
        let count = 1;
        for (; index + count < instructions.instructionSize; count++) {
            const next = after(first, count);
            if (next.drawer !== this || !next.isRenderable || hasLayers(next)) break;
            if ((next.space ?? next.parent) !== space) break;
        }
        return count;
    }

    /** Undefined if it has nothing to draw. */
    #listOf(
        first: EffectContainer,
        count: number,
        renderer: PIXI.WebGLRenderer,
    ): DrawList | undefined {
        const outer = renderer.globalUniforms.globalUniformData.worldColor;
        this.#stage.startRun();
        for (let i = 0; i < count; i++) {
            const { player, groupColorAlpha: own } = i === 0 ? first : after(first, i);
            player.setLook(
                share(own, outer, 0),
                share(own, outer, 8),
                share(own, outer, 16),
                share(own, outer, 24),
            );
            this.#stage.addToRun(player);
        }
        return this.#stage.listOfRun(this.#camera);
    }

    /** Returns false if the container has no area. */
    #describeView(container: EffectContainer, renderer: PIXI.WebGLRenderer): boolean {
        const { projectionMatrix, worldTransformMatrix, offset } =
            renderer.globalUniforms.globalUniformData;
        const toClip = this.#toClip.copyFrom(worldTransformMatrix).translate(-offset.x, -offset.y);
        toClip
            .prepend(projectionMatrix)
            .append(container.groupTransform)
            .append(container.toSpace().invert());
        const { projection } = this.#camera;
        projection[0] = toClip.a;
        projection[1] = toClip.b;
        projection[4] = toClip.c;
        projection[5] = toClip.d;
        projection[12] = toClip.tx;
        projection[13] = toClip.ty;

        const { viewport, renderTarget } = renderer.renderTarget;
        const { x, y, width, height } = viewport;
        const pixels = this.#options.target.viewport;
        pixels[0] = x;
        pixels[1] = renderTarget.isRoot ? renderTarget.pixelHeight - height - y : y;
        pixels[2] = this.#camera.width = width;
        pixels[3] = this.#camera.height = height;
        const area = Math.abs(toClip.a * toClip.d - toClip.b * toClip.c);
        return area > 0 && area < Infinity && width > 0 && height > 0;
    }
}

/** The instruction so many after the container's own. It is an effect if it has a `drawer`. */
function after({ place }: EffectContainer, steps: number): EffectContainer {
    return place.instructions?.instructions[place.index + steps] as EffectContainer;
}

/** The product of one byte of each of two colours, from 0 to 1. */
function share(a: number, b: number, shift: number): number {
    return (((a >>> shift) & 255) * ((b >>> shift) & 255)) / (255 * 255);
}
