import { defineConfig } from "vite";

export default defineConfig({
    // The site works from any folder of any host.
    base: "./",
    worker: { format: "es" },
    build: {
        outDir: "../../build/web/playground",
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1000,
        license: { fileName: "licenses.md" },
    },
    server: { fs: { allow: [".."] } },
});
