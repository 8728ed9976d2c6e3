import { withNativeCode } from "../base/native.ts";

const REINSTALL = "Install Tapwright again on this machine, with its optional dependencies.";

export function loadSharp(): Promise<typeof import("sharp").default> {
  return withNativeCode("Decoding pictures", REINSTALL, async () => (await import("sharp")).default);
}

export function loadCanvas(): Promise<typeof import("@napi-rs/canvas")> {
  return withNativeCode("Drawing, for practice games and pictures,", REINSTALL, () => import("@napi-rs/canvas"));
}
