// A recorded chore of six steps in a browser, from the command's start to its end.
import { IdleGame } from "#core/practice/idle-game";
import { Recorder } from "#core/recorder/recorder";
import { servePractice } from "#core/web/practice/routes";
import { bot } from "../support/cli.js";
import { folderWith, has } from "../support/machine.js";

const STEPS = [
  { tap: "Missions" },
  { scrollUntil: "Daily login" },
  { tap: { text: "Claim", sameRowAs: { text: "Daily login" } } },
  { key: "back" },
  { tap: "Shop" },
  { tap: { text: "Buy", sameRowAs: { text: "Pickaxe" } } },
];

async function onNewGame(use) {
  const page = await servePractice(new IdleGame({ seed: 1 }), "Idle");
  return use(`browser:${page.url}`).finally(() => page.close());
}

export default async function* () {
  if (!has.chromium) return;
  const profile = folderWith()("chore/profile.yaml");
  await onNewGame(async (target) => {
    const recorder = await Recorder.open({ target }, new AbortController().signal);
    await recorder.perform(STEPS, { record: true });
    await recorder.workspace.saveAs(profile, "refuse");
    await recorder.close("discard");
  });
  const seconds = await onNewGame(async (target) => {
    const began = performance.now();
    const { status, stderr } = await bot(["run", profile, "--target", target]);
    if (status) throw new Error(stderr);
    return (performance.now() - began) / 1000;
  });
  yield ["a recorded six-step chore in a browser", `${seconds.toFixed(1)} s`, "aim 7.5 s"];
}
