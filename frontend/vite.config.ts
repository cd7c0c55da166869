import { readdirSync, readFileSync } from "node:fs";
import { constants } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { compression, defineAlgorithm } from "vite-plugin-compression2";

const page = readFileSync(`${import.meta.dirname}/src/ui/page.html`, "utf8");

/** Each entry page is only a title and a script. This puts them in the document that all pages share. */
const wholePages: Plugin = {
  name: "whole-pages",
  transformIndexHtml: { order: "pre", handler: (entry) => page.replace("</head>", `${entry}</head>`) },
};

// Brotli makes the engine a quarter smaller than gzip does. Its highest quality would take twice as long to build.
const brotli = defineAlgorithm("brotliCompress", {
  params: { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 },
});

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
  plugins: [wholePages, compression({ algorithms: ["gzip", brotli], include: /\.(html|css|js|svg|wasm)$/ })],
});
