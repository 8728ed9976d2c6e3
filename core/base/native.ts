import { BotError, firstLineOf } from "./errors.ts";

/** Native code that will not load turns off only the `feature` that needs it. `advice` is the next step. */
export async function withNativeCode<T>(feature: string, advice: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (error instanceof BotError) throw error;
    const cause = firstLineOf(error);
    throw new BotError("native-module", `${feature} is off: its native code did not load (${cause}). ${advice}`);
  }
}
