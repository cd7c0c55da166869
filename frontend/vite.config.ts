import { readdirSync } from "node:fs";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  // Relative addresses let the pages work under any sub-path of a proxy.
  base: "./",
  worker: { format: "es" },
  build: {
    outDir: "../assets/built/page",
    emptyOutDir: true,
    // The server lets browsers keep whatever is under static/, where every name holds a hash.
    assetsDir: "static",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: readdirSync(import.meta.dirname).filter((name) => name.endsWith(".html")),
    },
  },
  plugins: [compression({ algorithms: ["gzip"], include: /\.(html|css|js|svg|wasm)$/ })],
});
