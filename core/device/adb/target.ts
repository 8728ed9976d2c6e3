import { defineTarget } from "../target.ts";

export const adbTarget = defineTarget({
  name: "adb",
  usage: "adb[:<serial>]",
  open: async (serial, context) => (await import("./open.ts")).openAdb(serial || undefined, context),
});
