import { Application } from "pixi.js";
import { createParticles } from "motes/pixi";

async function main(): Promise<void> {
    const app = new Application();
    await app.init({ resizeTo: window });
    document.body.append(app.canvas);

    const particles = await createParticles(app);
    const fire = particles.create("fire");
    fire.position.set(app.screen.width / 2, app.screen.height * 0.8);
    app.stage.addChild(fire);
}

// In a bundle, PixiJS never starts if the module that loads it awaits that at its top level.
void main();
