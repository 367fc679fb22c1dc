import { Matrix4, Vector3 } from "three";

import { directionOf } from "../view.ts";
import type { Framing } from "../view.ts";
import type { Spot } from "./spots.ts";

/** The share of what shows that may lie beyond each edge, so that strays do not count. */
const fringe = 0.015;

/** Small, bright things draw the eye more than their area would say. */
export function weightOf({ strength, count, width, length, inPixels }: Spot): number {
    return strength * count * (inPixels ? 0.01 : Math.max(width, length));
}

/** Few textures reach their edges, and the rim of a faint one does not show. */
function radiusOf({ strength, width, length, inPixels }: Spot): number {
    return inPixels ? 0 : 0.4 * Math.sqrt(width * length * Math.min(2 * strength, 1));
}

/** Where the spots end in a direction, but for the fringe. */
function edge(spots: readonly Spot[], direction: Vector3): number {
    const ends = spots.map((spot) => ({
        place: spot.position.dot(direction) + radiusOf(spot),
        weight: weightOf(spot),
    }));
    let left = fringe * ends.reduce((sum, { weight }) => sum + weight, 0);
    ends.sort((a, b) => b.place - a.place);
    return ends.find(({ weight }) => (left -= weight) < 0)?.place ?? 0;
}

export function frame(spots: readonly Spot[], flat: boolean): Framing {
    const turn = new Matrix4().lookAt(directionOf(flat), new Vector3(), new Vector3(0, 1, 0));
    const center = new Vector3();
    const [width = 0, height = 0, depth = 0] = [0, 1, 2].map((column) => {
        const axis = new Vector3().setFromMatrixColumn(turn, column);
        const [high, low] = [edge(spots, axis), -edge(spots, axis.clone().negate())];
        center.addScaledVector(axis, (high + low) / 2);
        return high - low;
    });
    // What is nearer than the middle looks larger.
    const size = { width: width + 0.15 * depth, height: height + 0.15 * depth };
    const isEmpty = !(size.width > 1e-6 || size.height > 1e-6);
    return { center: center.toArray(), flat, ...(isEmpty ? { width: 2, height: 2 } : size) };
}
