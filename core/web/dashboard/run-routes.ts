import { readdir } from "node:fs/promises";
import { z } from "zod";
import { discoverTargets } from "../../device/discover.ts";
import { planRun } from "../../process/run-plan.ts";
import { shippedProfiles } from "../../profile/source.ts";
import { openEventStream } from "../messages.ts";
import { type Api, bodyAs, packed } from "./api.ts";
import type { Runs } from "./runs.ts";
import { settingsOf } from "./settings.ts";

/** With no spaces round it, and without the flag and quotes that it has on a command line. */
export const targetText = z.string().transform((text) => text.trim().replace(/^--target[ =]+"?(.*?)"?$/, "$1"));
const FORM = {
  profile: z.string(),
  targets: z.array(targetText),
  count: z.int().min(1).optional(),
  set: z.array(z.string()).optional(),
  dryRun: z.boolean().optional(),
  fromStart: z.boolean().optional(),
};

/** Those in this folder and the folders in it, and the shipped ones. */
async function profilesOnOffer(): Promise<string[]> {
  const namesIn = async (folder: string): Promise<string[]> =>
    (await readdir(folder || ".").catch(() => [])).filter((name) => !name.startsWith(".")).map((name) => folder + name);
  const here = await namesIn("");
  const inFolders = await Promise.all(
    here.filter((name) => name !== "node_modules").map((name) => namesIn(`${name}/`)),
  );
  const own = [...here, ...inFolders.flat()].filter((file) => /\.ya?ml$/.test(file));
  return [...own, ...shippedProfiles().filter((name) => !own.includes(`profiles/${name}.yaml`))];
}

export function addRunRoutes(api: Api, runs: Runs, signal: AbortSignal): void {
  api.router.get("/events", (_, response) => {
    const post = openEventStream(response);
    response.on(
      "close",
      runs.watch((update) => post(JSON.stringify(update))),
    );
  });
  // The page asks for this again and again, since a browser has only six connections for all its tabs' streams.
  api.get("/state", (_, query) => runs.since(Number(query.get("run")), Number(query.get("events"))));
  api.get("/profiles", profilesOnOffer);
  api.get("/settings", (_, query) => settingsOf(query.get("profile") ?? ""));
  api.get("/targets", async () =>
    (await discoverTargets(signal)).flatMap(({ targets }) => targets.map(({ target }) => target)),
  );
  api.get("/frame", async (_, query) => {
    const look = await runs.latestLook(query.get("target"));
    return look && look.id !== Number(query.get("unless")) ? packed(look) : null;
  });
  api.post("/start", async (request) => {
    const form = await bodyAs(request, FORM);
    runs.start(await planRun(form, signal));
  });
  api.post("/again", async () => {
    const { view } = runs;
    if (view) runs.start(await planRun({ ...view.request, targets: view.askedTargets }, signal));
  });
  api.post("/pause", async (request) => runs.pause((await bodyAs(request, { paused: z.boolean() })).paused));
  api.post("/cancel", () => runs.pool?.cancel());
}
