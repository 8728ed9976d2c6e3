// npm runs this for a checkout, a git install and a linked copy. Only the first two have source to build.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (existsSync("tsconfig.json")) execSync("tsc && node scripts/copy-onnx-runtime.js", { stdio: ["ignore", 2, 2] });
