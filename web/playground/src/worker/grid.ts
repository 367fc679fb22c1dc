import { BufferGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments } from "three";

/** From the middle to the rim. */
const cells = 10;

/** The ground, as lines a unit apart that fade with distance. It lies behind all else. */
export function makeGrid(): LineSegments {
    const positions: number[] = [];
    const colors: number[] = [];
    const add = (x: number, z: number): void => {
        positions.push(x, 0, z);
        colors.push(0.25, 0.28, 0.38, 0.3 * Math.max(1 - Math.hypot(x, z) / cells, 0) ** 2);
    };
    for (let line = -cells; line <= cells; line++) {
        for (let along = -cells; along < cells; along++) {
            add(line, along);
            add(line, along + 1);
            add(along, line);
            add(along + 1, line);
        }
    }
    const geometry = new BufferGeometry()
        .setAttribute("position", new Float32BufferAttribute(positions, 3))
        .setAttribute("color", new Float32BufferAttribute(colors, 4));
    const material = new LineBasicMaterial({
        vertexColors: true,
        transparent: true,
        depthWrite: false,
    });
    const grid = new LineSegments(geometry, material);
    grid.renderOrder = -1;
    return grid;
}
