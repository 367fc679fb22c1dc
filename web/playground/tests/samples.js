import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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

function gdxSection(title, value) {
    const range = `lowMin: ${value}\nlowMax: ${value}\nhighMin: ${value}\nhighMax: ${value}`;
    return `- ${title} -\n${range}\nrelative: false\nscalingCount: 1\nscaling0: 1\ntimelineCount: 1\ntimeline0: 0`;
}

const gdx = [
    "spots\n- Delay -\nactive: false\n- Duration -\nlowMin: 1000\nlowMax: 1000\n- Count -\nmin: 0\nmax: 20",
    gdxSection("Emission", 10),
    gdxSection("Life", 1000),
    ...["Life Offset", "X Offset", "Y Offset"].map((title) => `- ${title} -\nactive: false`),
    "- Spawn Shape -\nshape: point",
    gdxSection("Spawn Width", 0),
    gdxSection("Spawn Height", 0),
    gdxSection("Scale", 30),
    ...["Velocity", "Angle", "Rotation", "Wind", "Gravity"].map(
        (title) => `- ${title} -\nactive: false`,
    ),
    "- Tint -\ncolorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0",
    gdxSection("Transparency", 1),
    "- Options -\nattached: false\ncontinuous: true\naligned: false\nadditive: false\nbehind: false",
    "- Image Path -\nC:/art/spot.png\n",
];

const unityHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:";

/** A .unitypackage of two prefabs, First and Second, whose material has this image. */
export function unityPackage(folder, image) {
    const [first, second, material, texture] = [..."abcd"].map((digit) => digit.repeat(32));
    const prefab = `${unityHeader}
--- !u!1 &1
GameObject: {m_Name: spots, m_IsActive: 1}
--- !u!4 &2
Transform: {m_GameObject: {fileID: 1}, m_Father: {fileID: 0}}
--- !u!198 &3
ParticleSystem:
  m_GameObject: {fileID: 1}
  InitialModule: {startSpeed: 0.5}
  EmissionModule: {enabled: 1, rateOverTime: 10}
--- !u!199 &4
ParticleSystemRenderer:
  m_GameObject: {fileID: 1}
  m_Materials: [{fileID: 1, guid: ${material}}]
`;
    const look = `${unityHeader}
--- !u!21 &1
Material:
  m_Shader: {fileID: 203, guid: 0000000000000000f000000000000000}
  m_SavedProperties: {m_TexEnvs: [{_MainTex: {m_Texture: {fileID: 1, guid: ${texture}}}}]}
`;
    const assets = [
        [first, "First.prefab", prefab],
        [second, "Second.prefab", prefab],
        [material, "spot.mat", look],
        [texture, "spot.png", image],
    ];
    for (const [guid, name, data] of assets) {
        mkdirSync(join(folder, guid));
        writeFileSync(join(folder, guid, "asset"), data);
        writeFileSync(join(folder, guid, "asset.meta"), `guid: ${guid}\n`);
        writeFileSync(join(folder, guid, "pathname"), `Assets/${name}`);
    }
    return execFileSync("tar", ["-cz", "-C", folder, "."]);
}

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
    "libgdx.p": gdx.join("\n"),
    "godot.tscn": `[gd_scene format=3]
[ext_resource type="Texture2D" path="res://art/spot.png" id="1"]
[node name="Spots" type="CPUParticles2D"]
texture = ExtResource("1")
gravity = Vector2(0, 20)
`,
    "pixi.json": JSON.stringify({
        ...{ lifetime: { min: 1, max: 1 }, frequency: 0.05, pos: { x: 0, y: 0 } },
        ...{ speed: { start: 60, end: 60 }, scale: { start: 4, end: 4 } },
        ...{ startRotation: { min: 0, max: 360 }, spawnType: "point" },
    }),
};
