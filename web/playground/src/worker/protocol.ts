import type { Files, Project } from "../project/project.ts";
import type { Framing, View } from "../view.ts";

/** The most that an effect may have at once. More are not born. */
export const mostParticles = 100_000;

/** Steps of the simulation in a second. */
export const stepRate = 60;

export interface Problem {
    severity: "error" | "warning";
    message: string;
    /** In the effect's own text, from 1; or 0 if it has no place there. */
    line: number;
    column: number;
}

export interface Load {
    name: string;
    text: string;
    /** Absent if they are those of the last load. */
    files?: Files;
    /** It is another effect, so the last one does not play on if this has an error. */
    clear: boolean;
    moving: boolean;
}

export interface Loaded {
    problems: Problem[];
    /** The paths by which the effect names its files. Absent after an error. */
    paths?: string[];
}

/** Files that the user has given, with archives unpacked. */
export interface Drop {
    files: Files;
    /** Those that are effects, and not just a part of another. */
    effects: string[];
    /** The images that may stand in for any that an imported effect lacks or does not name. */
    images: string[];
}

export interface Opened {
    project: Project;
    /** What the conversion of another tool's effect could not keep. Absent for one of our own. */
    importWarnings?: Problem[];
}

/** What is learnt by playing an effect ahead. */
export interface Survey {
    /** Seconds that show all of it, or enough of one that has no end. */
    length: number;
    /** A moment with much to see. */
    bestTime: number;
    population: [time: number, live: number][];
    framing: Framing;
}

export interface Shot {
    time: number;
    view: View;
    width: number;
    height: number;
    /** A CSS colour. */
    background: string;
}

export interface Frame {
    picture: ImageBitmap;
    /** Less than was asked for, while a heavy effect catches up. */
    time: number;
    live: number;
    /** How an effect that is too heavy was drawn. */
    quality: "full" | "coarse" | "hidden";
}
