import type { DrawList, Motes } from "motes";
import { MathUtils, Vector3 } from "three";

import { slope } from "../view.ts";
import { spotsOf } from "./spots.ts";
import type { Shot } from "./protocol.ts";
import type { DrawTime } from "./stage.ts";

// The page shares the GPU with the worker, so one frame that is too heavy for it would freeze the
// tab. The cost of each frame is therefore estimated before it is drawn.

/** In pixels shaded for one frame. */
const budgets = { least: 8e6, first: 4e7, most: 2e9 };
/** In milliseconds of the GPU's time for one frame. */
const slowFrame = 50;
const mostTriangles = 4e6;

/** How many pixels the particles cover together. */
function fillOf(list: DrawList, { view, width, height }: Shot): number {
    const eye = new Vector3(...view.eye);
    const forward = new Vector3(...view.target).sub(eye);
    const distance = forward.length();
    forward.normalize();
    return spotsOf(list).reduce((sum, spot) => {
        const depth = view.flat ? distance : spot.position.sub(eye).dot(forward);
        if (depth <= 0) return sum;
        const pixels = spot.inPixels ? 1 : height / (2 * slope * depth);
        return sum + spot.count * Math.min(spot.width * spot.length * pixels ** 2, width * height);
    }, 0);
}

const builtInTriangles = new Map<string, number>();

/** A smaller picture does not make these any cheaper. */
export function hasTooManyTriangles(list: DrawList, motes: Motes): boolean {
    const trianglesOf = (mesh: string): number => {
        const loaded = list.assets.mesh(mesh);
        if (loaded) return loaded.indices.length / 3;
        const count = builtInTriangles.get(mesh) ?? motes.generateMesh(mesh).indices.length / 3;
        builtInTriangles.set(mesh, count);
        return count;
    };
    const counts = [...list].map(({ count, mesh }) => count * (mesh ? trianglesOf(mesh) : 2));
    return counts.reduce((sum, count) => sum + count, 0) > mostTriangles;
}

/** Shrinks the picture where particles overlap more than this GPU has shown that it can draw. */
export class FillBudget {
    #budget = budgets.first;
    #lastFill = 0;

    /** Takes the time of the last frame. */
    learn({ atLeast, atMost }: DrawTime): void {
        const fill = this.#lastFill;
        if (atLeast > slowFrame && fill > budgets.least) this.#budget = 0.6 * fill;
        else if (atMost < slowFrame / 2 && fill > 0.5 * this.#budget) this.#budget *= 1.2;
        this.#budget = MathUtils.clamp(this.#budget, budgets.least, budgets.most);
    }

    /** The share of the shot's width and height to draw at. It takes few values, so is steady. */
    scaleFor(list: DrawList, shot: Shot): number {
        const fill = fillOf(list, shot);
        const halvings = Math.max(Math.ceil(Math.log2(fill / this.#budget)), 0);
        this.#lastFill = fill / 2 ** halvings;
        return Math.SQRT1_2 ** halvings;
    }
}
