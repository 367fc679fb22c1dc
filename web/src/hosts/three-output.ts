// What three.js does at the end of each of its own shaders, as the end of ours.
import * as THREE from "three";
import type { Finish } from "../webgl.js";

const toneMappers = new Map<THREE.ToneMapping, string>([
    [THREE.LinearToneMapping, "Linear"],
    [THREE.ReinhardToneMapping, "Reinhard"],
    [THREE.CineonToneMapping, "Cineon"],
    [THREE.ACESFilmicToneMapping, "ACESFilmic"],
    [THREE.AgXToneMapping, "AgX"],
    [THREE.NeutralToneMapping, "Neutral"],
    [THREE.CustomToneMapping, "Custom"],
]);

/** From linear sRGB to the primaries of a colour space, as GLSL. Empty if those are the same. */
function gamutOf(space: string): string {
    const { ColorManagement } = THREE;
    const [from, to] = [
        ColorManagement.spaces[THREE.LinearSRGBColorSpace],
        ColorManagement.spaces[space],
    ];
    if (!from || !to || from.primaries.join() === to.primaries.join()) return "";
    const { elements } = new THREE.Matrix3().multiplyMatrices(to.fromXYZ, from.toXYZ);
    return `mat3(${elements.map((it) => it.toFixed(6)).join(", ")}) * `;
}

/** The weight is the alpha, or for a colour that exceeds that, its brightness, as in the engine. */
function colorCode(toneMapper: string | undefined, gamut: string, isLinear: boolean): string {
    if (toneMapper === undefined && gamut === "") return "";
    return `
    float weight = max(max(fragment.a, min(max(max(fragment.r, fragment.g), fragment.b), 1.0)), 1e-6);
    vec4 color = vec4(max(fragment.rgb, 0.0) / weight, 1.0);
    ${isLinear ? "" : "color = sRGBTransferEOTF(color);"}
    color.rgb = ${gamut}${toneMapper === undefined ? "" : `${toneMapper}ToneMapping`}(color.rgb);
    ${isLinear ? "" : "color = sRGBTransferOETF(max(color, 0.0));"}
    if (is_light) fragment.rgb = color.rgb * weight;`;
}

const logarithmicDepth = `
    gl_FragDepth = finish_uniforms.y == 0.0 ? gl_FragCoord.z : log2(1.0 + 1.0 / gl_FragCoord.w) * finish_uniforms.y;`;

function finishCode(toneMapping: THREE.ToneMapping, space: string, hasLogDepth: boolean): string {
    const isLinear = THREE.ColorManagement.getTransfer(space) === THREE.LinearTransfer;
    const body =
        colorCode(toneMappers.get(toneMapping), gamutOf(space), isLinear) +
        (hasLogDepth ? logarithmicDepth : "");
    if (body === "") return "";
    const { tonemapping_pars_fragment, colorspace_pars_fragment } = THREE.ShaderChunk;
    const functions = tonemapping_pars_fragment.replace(
        "uniform float toneMappingExposure;",
        "#define toneMappingExposure finish_uniforms.x",
    );
    return `${functions}\n${colorspace_pars_fragment}\nvoid finish(bool is_light) {${body}\n}`;
}

/** Follows a renderer's colour space, tone mapping and kind of depth, for the target that it has. */
export class Output {
    isLinear = false;
    /** Undefined where the engine's own colours are right. */
    finish: Finish | undefined;
    readonly #uniforms = new Float32Array(4);
    #toneMapping: THREE.ToneMapping | undefined;
    #space = "";
    #hasLogDepth = false;

    update(renderer: THREE.WebGLRenderer, camera: THREE.Camera, material: THREE.Material): void {
        const target = renderer.getRenderTarget();
        const isShown = target === null || "isXRRenderTarget" in target;
        const shownSpace = target?.texture.colorSpace ?? renderer.outputColorSpace;
        // With colour management off, three.js takes every colour as it is written.
        const isManaged = THREE.ColorManagement.enabled;
        const managedSpace = isShown ? shownSpace : THREE.ColorManagement.workingColorSpace;
        const space = isManaged ? managedSpace : THREE.SRGBColorSpace;
        const toneMapping =
            isShown && material.toneMapped ? renderer.toneMapping : THREE.NoToneMapping;
        const hasLogDepth = renderer.capabilities.logarithmicDepthBuffer;
        this.#uniforms[0] = renderer.toneMappingExposure;
        this.#uniforms[1] =
            camera instanceof THREE.PerspectiveCamera ? 1 / Math.log2(camera.far + 1) : 0;
        if (
            toneMapping === this.#toneMapping &&
            space === this.#space &&
            hasLogDepth === this.#hasLogDepth
        )
            return;

        this.#toneMapping = toneMapping;
        this.#space = space;
        this.#hasLogDepth = hasLogDepth;
        this.isLinear = THREE.ColorManagement.getTransfer(space) === THREE.LinearTransfer;
        const key = `${toneMapping} ${space} ${Number(hasLogDepth)}`;
        const code = codes.get(key) ?? finishCode(toneMapping, space, hasLogDepth);
        codes.set(key, code);
        this.finish = code === "" ? undefined : { code, uniforms: this.#uniforms };
    }
}

const codes = new Map<string, string>();
