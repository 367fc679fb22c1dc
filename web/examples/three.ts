import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(0, 1, 4);

import { createParticles } from "motes/three";
const particles = await createParticles();
scene.add(particles.create("fire"));
// prettier-ignore
renderer.setAnimationLoop(() => { particles.update(); renderer.render(scene, camera); });
