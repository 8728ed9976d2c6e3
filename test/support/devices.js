import { lock } from "#core/base/lock";
import { deviceSettings } from "#core/device/settings";
import { openTarget, parseTarget } from "#core/device/target";
import { BUILT_IN_TARGETS } from "#core/run/targets";

/** A target by itself, with no run round it. */
export function openDevice(target, settings = {}, context = {}) {
  return openTarget(parseTarget(target, BUILT_IN_TARGETS), {
    settings: deviceSettings.parse(settings),
    startApp: false,
    emit() {},
    lock,
    signal: new AbortController().signal,
    ...context,
  });
}
