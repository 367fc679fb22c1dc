import { MathUtils, Vector3 } from "three";
import type { Vector3Tuple } from "three";

/** In degrees from the picture's bottom to its top, as in `motes play`. */
export const fieldOfView = 35;

/** Half the picture's height, for each unit of distance from the eye. */
export const slope = Math.tan(MathUtils.degToRad(fieldOfView / 2));

export interface View {
    eye: Vector3Tuple;
    target: Vector3Tuple;
    /** Orthographic, as for a 2D effect. */
    flat: boolean;
}

/** The rectangle that an effect fills, as seen from `directionOf`. */
export interface Framing {
    center: Vector3Tuple;
    width: number;
    height: number;
    flat: boolean;
}

/** Toward the eye: straight on in 2D, and from a little above and aside in 3D. */
export function directionOf(flat: boolean): Vector3 {
    if (flat) return new Vector3(0, 0, 1);
    return new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(72), MathUtils.degToRad(20));
}

/** The view in which an effect fills a share of the picture's width or height. */
export function fittedView(framing: Framing, aspect: number, share: number): View {
    const { center, width, height, flat } = framing;
    const distance = Math.max(height, width / aspect) / share / (2 * slope);
    const eye = new Vector3(...center).addScaledVector(directionOf(flat), distance);
    return { eye: eye.toArray(), target: center, flat };
}
