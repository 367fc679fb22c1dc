import { PNG } from "pngjs";

/** An effect with a few large particles of one colour. */
export function dots(color, emitter = {}, effect = {}) {
    const start = { life: 2, size: 0.5, speed: 1, spread: 60, color };
    return { motes: 1, ...effect, emitters: [{ emit: { rate: 10 }, start, ...emitter }] };
}

/** White particles that take their colour from an image. */
export function textured(texture) {
    return dots("#fff", { draw: { texture } });
}

export function png(red, green, blue) {
    const image = new PNG({ width: 8, height: 8 });
    image.data.fill(Buffer.from([red, green, blue, 255]));
    return PNG.sync.write(image);
}

const designer = {
    ...{ maxParticles: 20, particleLifespan: 1, duration: -1, emitterType: 0 },
    ...{ speed: 60, angle: 90, angleVariance: 60, startParticleSize: 30, finishParticleSize: 30 },
    ...{ blendFuncSource: 1, blendFuncDestination: 771 },
};
const channels = ["Red", "Green", "Blue", "Alpha"];

/** White particles in other tools' formats. All but PixiJS's name "spot.png". */
export const foreign = {
    "cocos.plist": `<?xml version="1.0"?><plist version="1.0"><dict>
    ${Object.entries(designer)
        .concat(
            channels.flatMap((it) => [
                [`startColor${it}`, 1],
                [`finishColor${it}`, 1],
            ]),
        )
        .map(([key, value]) => `<key>${key}</key><real>${value}</real>`)
        .join("\n")}
    <key>textureFileName</key><string>spot.png</string></dict></plist>`,
    "starling.pex": `<particleEmitterConfig><texture name="spot.png"/>
    ${Object.entries(designer)
        .map(([key, value]) => `<${key} value="${value}"/>`)
        .join("\n")}
    <startColor red="1" green="1" blue="1" alpha="1"/>
    <finishColor red="1" green="1" blue="1" alpha="1"/></particleEmitterConfig>`,
    "pixi.json": JSON.stringify({
        ...{ lifetime: { min: 1, max: 1 }, frequency: 0.05, pos: { x: 0, y: 0 } },
        ...{ speed: { start: 60, end: 60 }, scale: { start: 4, end: 4 } },
        ...{ startRotation: { min: 0, max: 360 }, spawnType: "point" },
    }),
};
