// onnxruntime-web is 145 MB, of which the text model needs two files. They are shipped in its place.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";

const FILES = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"];

const source = new URL(import.meta.resolve("onnxruntime-web/wasm"));
mkdirSync("vendor/onnxruntime-web", { recursive: true });
for (const file of FILES) copyFileSync(new URL(file, source), `vendor/onnxruntime-web/${file}`);
writeFileSync(
  "vendor/onnxruntime-web/NOTICE",
  "These files are ONNX Runtime Web, unchanged. Copyright (c) Microsoft Corporation, under the MIT licence:\nhttps://github.com/microsoft/onnxruntime/blob/main/LICENSE\n",
);
