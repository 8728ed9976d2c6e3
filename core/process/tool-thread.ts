// The thread that a user's `read` or `solve` runs in.
import { parentPort, workerData } from "node:worker_threads";
import { failureOf, openRunner, type Result } from "../plugin/tool-request.ts";

/** "end" follows a file's last result, or says that the plugin has loaded. */
export type FromThread = Result | "end";

const port = parentPort as NonNullable<typeof parentPort>;
const post = (message: FromThread): void => port.postMessage(message);
/** What `--json` would print of it, so that an instance or a function among the fields does no harm. */
const plain = (result: Result): Result =>
  "fields" in result ? { ...result, fields: JSON.parse(JSON.stringify(result.fields ?? {})) } : result;

try {
  const runner = await openRunner(workerData);
  port.on("message", async (file: string) => {
    // With nothing else to wait for, a promise that never settles now ends the thread, which the parent reports.
    port.unref();
    try {
      for await (const result of runner.resultsOf(file)) post(plain(result));
    } catch (error) {
      post(failureOf(error));
    }
    port.ref();
    post("end");
  });
  post("end");
} catch (error) {
  post(failureOf(error));
}
