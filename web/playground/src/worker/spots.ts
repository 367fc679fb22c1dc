import type { Batch, DrawList } from "motes";
import { DataUtils, Vector3 } from "three";

/** A sample of what is drawn: a particle, or a piece of a strip. */
export interface Spot {
    position: Vector3;
    /** Full widths, in world units or in pixels. */
    width: number;
    length: number;
    inPixels: boolean;
    /** How much it shows, from 0 to 1. */
    strength: number;
    /** How many it stands for. */
    count: number;
}

const samplesPerBatch = 64;

// Where a record's members are, in floats, as motes/draw_list.hpp lays them out.
const colorAt = { billboard: 6, sprite: 12, mesh: 12, ribbon: 6, ribbon_points: 6 };

function spotsOfBatch(batch: Batch): Spot[] {
    const floats = batch.view();
    const halves = new Uint16Array(floats.buffer, floats.byteOffset, 2 * floats.length);
    const half = (index: number): number => DataUtils.fromHalfFloat(halves[index] ?? 0);
    const vector = (index: number): Vector3 => new Vector3().fromArray(floats, index);
    const { sizeInPixels } = batch.material();
    const stride = batch.stride / 4;

    const extent = (at: number): [number, number] => {
        if (batch.layout === "billboard") return [floats[at + 3] ?? 0, floats[at + 4] ?? 0];
        if (batch.layout !== "ribbon") return [vector(at + 3).length(), vector(at + 6).length()];
        // Each vertex of a strip adds half of a quad. The joins between strips have no area.
        if (at < 2 * stride) return [0, 0];
        const [a, b, c] = [vector(at), vector(at - stride), vector(at - 2 * stride)];
        const width = Math.min(a.distanceTo(b), b.distanceTo(c));
        return [width, a.distanceTo(c) / 2];
    };

    const samples = Math.min(batch.count, samplesPerBatch);
    return Array.from({ length: samples }, (_, sample) => {
        const at = stride * Math.floor(((sample + 0.5) * batch.count) / samples);
        const color = [0, 1, 2, 3].map((part) => half(2 * (at + colorAt[batch.layout]) + part));
        const [width, length] = extent(at);
        return {
            position: vector(at),
            width: Math.abs(width),
            length: Math.abs(length),
            inPixels: sizeInPixels,
            strength: Math.min(Math.max(...color), 1),
            count: batch.count / samples,
        };
    }).filter((spot) => Number.isFinite(spot.position.lengthSq() + spot.width + spot.length));
}

/** Samples that are spread evenly over each batch. */
export function spotsOf(list: DrawList): Spot[] {
    return [...list].flatMap(spotsOfBatch);
}
