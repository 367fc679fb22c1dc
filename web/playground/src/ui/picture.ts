/** Particles are soft, so more than this many pixels would cost much and show little more. */
const mostPixels = 2_500_000;

/** The size of picture that fills a canvas. */
export function pixelSize(canvas: HTMLCanvasElement): { width: number; height: number } {
    const width = Math.max(canvas.clientWidth, 1);
    const height = Math.max(canvas.clientHeight, 1);
    const scale = Math.min(devicePixelRatio, 2, Math.sqrt(mostPixels / (width * height)));
    return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

/** Shows a worker's picture, with no copy. */
export function paint(canvas: HTMLCanvasElement, picture: ImageBitmap): void {
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
}
