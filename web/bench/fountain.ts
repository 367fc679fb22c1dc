// The scene that each contender plays. It has no drag, which two of the peers lack.
export const fountain = {
    life: { min: 1, max: 2 },
    /** Degrees from straight up. */
    spread: 20,
    speed: { min: 8, max: 12 },
    gravity: 9.81,
    size: { start: 0.1, end: 0.3 },
    color: { start: [0.6, 0.85, 1, 1], end: [0.1, 0.3, 0.9, 0] },
} as const;

export const dt = 1 / 60;
export const canvasSize = 64;

export interface Setup {
    instances: number;
    /** Births a second, for each instance. */
    rate: number;
}

/** Instances stand in a row, all in view from 40 units away. */
export function placeOf(instance: number, setup: Setup): number {
    return 20 * ((instance + 0.5) / setup.instances - 0.5);
}

export interface Contender {
    gl: WebGLRenderingContext | WebGL2RenderingContext;
    /** Updates the particles and renders the scene. */
    frame(seconds: number): void;
    /** Of each live particle, above the emitters. */
    heights(): number[];
}
