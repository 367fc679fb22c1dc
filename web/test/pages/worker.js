// A worker has no import map.
import { createMotes } from "./node_modules/motes/dist/index.js";

const motes = await createMotes();
const world = motes.createWorld();
world.play(await motes.loadEffect("samples/foreign/cocos.plist"), { seed: 1 });
for (let i = 0; i < 60; i++) world.advance(1 / 60);
postMessage(world.hash());
