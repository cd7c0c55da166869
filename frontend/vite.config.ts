import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the pages work under any sub-path of a proxy.
  base: "./",
  build: { outDir: "../assets/built/page", emptyOutDir: true },
});
