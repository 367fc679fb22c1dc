import { at } from "../values.js";

/** Within this share, two scales are the same, but for the rounding of a matrix. */
const tolerance = 1e-5;

/** A matrix as the engine takes it. Any shear is lost. */
export class Pose {
    readonly position = { x: 0, y: 0, z: 0 };
    readonly rotation = { x: 0, y: 0, z: 0, w: 1 };
    scale = 1;
    readonly axisScale = { x: 1, y: 1, z: 1 };
    mirror = false;
    /** It has no extent, or is not finite. The rest are then as they last were. */
    isFlat = false;
    readonly #last = new Float64Array(16);

    get isStretched(): boolean {
        return this.axisScale.y !== 1 || this.axisScale.z !== 1;
    }

    /** Returns false if the matrix is the one that it had. */
    take(m: ArrayLike<number>): boolean {
        let isSame = true;
        for (let i = 0; i < 16 && isSame; i++) isSame = this.#last[i] === m[i];
        if (isSame) return false;
        this.#last.set(m);
        this.#decompose(this.#last);
        return true;
    }

    #decompose(m: Float64Array): void {
        const sx = Math.sqrt(at(m, 0) ** 2 + at(m, 1) ** 2 + at(m, 2) ** 2);
        const sy = Math.sqrt(at(m, 4) ** 2 + at(m, 5) ** 2 + at(m, 6) ** 2);
        const sz = Math.sqrt(at(m, 8) ** 2 + at(m, 9) ** 2 + at(m, 10) ** 2);
        this.isFlat = !(
            Math.min(sx, sy, sz) > 1e-9 &&
            sx + sy + sz + Math.abs(at(m, 12) + at(m, 13) + at(m, 14)) < 1e30
        );
        if (this.isFlat) return;
        this.position.x = at(m, 12);
        this.position.y = at(m, 13);
        this.position.z = at(m, 14);
        this.scale = Math.abs(sx - 1) < tolerance ? 1 : sx;
        this.axisScale.y = Math.abs(sy / sx - 1) < tolerance ? 1 : sy / sx;
        this.axisScale.z = Math.abs(sz / sx - 1) < tolerance ? 1 : sz / sx;
        const volume =
            at(m, 0) * (at(m, 5) * at(m, 10) - at(m, 6) * at(m, 9)) +
            at(m, 1) * (at(m, 6) * at(m, 8) - at(m, 4) * at(m, 10)) +
            at(m, 2) * (at(m, 4) * at(m, 9) - at(m, 5) * at(m, 8));
        this.mirror = volume < 0;

        // Each row below is the quaternion times one of its own parts. The largest is the most exact.
        const x = 1 / (this.mirror ? -sx : sx);
        const xx = at(m, 0) * x, xy = at(m, 1) * x, xz = at(m, 2) * x; // prettier-ignore
        const yx = at(m, 4) / sy, yy = at(m, 5) / sy, yz = at(m, 6) / sy; // prettier-ignore
        const zx = at(m, 8) / sz, zy = at(m, 9) / sz, zz = at(m, 10) / sz; // prettier-ignore
        const q = this.rotation;
        // prettier-ignore
        if (xx + yy + zz > 0)        { q.x = yz - zy; q.y = zx - xz; q.z = xy - yx; q.w = 1 + xx + yy + zz; }
    else if (xx > yy && xx > zz) { q.x = 1 + xx - yy - zz; q.y = xy + yx; q.z = zx + xz; q.w = yz - zy; }
    else if (yy > zz)            { q.x = xy + yx; q.y = 1 - xx + yy - zz; q.z = yz + zy; q.w = zx - xz; }
    else                         { q.x = zx + xz; q.y = yz + zy; q.z = 1 - xx - yy + zz; q.w = xy - yx; }
    }
}
