import { rmSync } from "node:fs";
import { afterAll } from "vitest";
import { SCRATCH } from "./machine.js";

afterAll(() => rmSync(SCRATCH, { recursive: true, force: true }));
