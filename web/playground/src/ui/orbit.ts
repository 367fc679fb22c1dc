import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { fieldOfView, fittedView } from "../view.ts";
import type { Framing, View } from "../view.ts";
import { setText } from "./dom.ts";

const arrows: Partial<Record<string, [number, number]>> = {
    ArrowLeft: [1, 0],
    ArrowRight: [-1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};
const filledShare = 0.72;
const keyPixels = 24;
const keyAngle = MathUtils.degToRad(10);
const keyZoom = 0.85;

/** Moves the preview's camera by mouse, touch and keys. It orbits a 3D effect and pans a 2D one. */
export class Orbit {
    readonly #canvas: HTMLElement;
    readonly #camera = new PerspectiveCamera(fieldOfView);
    readonly #controls: OrbitControls;
    /** What the view is fitted to, until the user moves it. */
    #fitted: Framing | undefined;

    constructor(canvas: HTMLElement, onChange: () => void) {
        this.#canvas = canvas;
        this.#camera.position.z = 1;
        this.#controls = new OrbitControls(this.#camera, canvas);
        this.#controls.addEventListener("change", onChange);
        this.#controls.addEventListener("start", () => (this.#fitted = undefined));
        canvas.addEventListener("keydown", (event) => {
            if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(event)) return;
            this.#fitted = undefined;
            event.preventDefault();
        });
        new ResizeObserver(() => {
            if (this.#fitted) this.fit(this.#fitted);
            onChange();
        }).observe(canvas);
    }

    get view(): View {
        return {
            eye: this.#camera.position.toArray(),
            target: this.#controls.target.toArray(),
            flat: !this.#controls.enableRotate,
        };
    }

    fit(framing: Framing): void {
        const aspect = this.#canvas.clientWidth / this.#canvas.clientHeight || 1;
        const { eye, target, flat } = fittedView(framing, aspect, filledShare);
        const controls = this.#controls;
        this.#fitted = framing;
        this.#camera.position.fromArray(eye);
        controls.target.fromArray(target);
        controls.minDistance = controls.getDistance() / 1000;
        controls.maxDistance = controls.getDistance() * 1000;
        controls.enableRotate = !flat;
        controls.mouseButtons.LEFT = flat ? MOUSE.PAN : MOUSE.ROTATE;
        controls.touches.ONE = flat ? TOUCH.PAN : TOUCH.ROTATE;
        controls.update();
        const zoom = matchMedia("(pointer: coarse)").matches ? "pinch" : "scroll";
        setText("gestures", `Drag to ${flat ? "pan" : "orbit"}, ${zoom} to zoom`);
    }

    /** Fits an edited effect only if it has become hard to see, and the user has not chosen the view. */
    follow(framing: Framing): void {
        const fitted = this.#fitted;
        if (!fitted) return;
        const before = Math.max(fitted.width, fitted.height);
        const growth = Math.max(framing.width, framing.height) / before;
        const shift = new Vector3(...fitted.center).distanceTo(new Vector3(...framing.center));
        if (growth > 3 || growth < 0.2 || shift > before) this.fit(framing);
    }

    /** False for a key that does nothing. */
    #press({ key, shiftKey }: KeyboardEvent): boolean {
        const controls = this.#controls;
        const arrow = arrows[key];
        if (arrow && (shiftKey || !controls.enableRotate)) {
            controls.pan(arrow[0] * keyPixels, arrow[1] * keyPixels);
        } else if (arrow) {
            controls.rotateLeft(arrow[0] * keyAngle);
            controls.rotateUp(arrow[1] * keyAngle);
        } else if (key === "+" || key === "=") controls.dollyIn(keyZoom);
        else if (key === "-") controls.dollyOut(keyZoom);
        else return false;
        return true;
    }
}
