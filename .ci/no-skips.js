// A test skips itself when a program or the shared data is missing. In CI that is a failure.
import { readFileSync } from "node:fs";

const tests = JSON.parse(readFileSync(process.argv[2], "utf8")).testResults.flatMap((file) => file.assertionResults);
const skipped = tests.filter(({ status }) => status !== "passed");
for (const { fullName } of skipped) console.error(`skipped: ${fullName}`);
console.log(`${tests.length - skipped.length} passed, 0 failed, ${skipped.length} skipped`);
process.exit(skipped.length ? 1 : 0);
