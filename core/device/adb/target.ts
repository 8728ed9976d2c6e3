import { defineTarget } from "../target.ts";

export const adbTarget = defineTarget({
  name: "adb",
  usage: "adb[:<serial>]",
  open: async (serial, context) => (await import("./adb-device.ts")).openAdb(serial || undefined, context),
});
