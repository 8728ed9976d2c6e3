import { problemsIn, warningsIn } from "../profile/check.ts";
import { checkTargets } from "../run/targets.ts";
import { EXIT } from "./exit.ts";
import { loadWithNotice } from "./inspect-profile.ts";
import { printable } from "./printable.ts";

export default async function check(name: string, { set }: { set?: string[] }): Promise<number> {
  const profile = await loadWithNotice(name, set);
  checkTargets(profile);
  const problems = await problemsIn(profile);
  for (const warning of warningsIn(profile)) console.error(printable(warning));
  if (problems.length) console.error(printable(problems.join("\n")));
  else console.log(`${name} is fine.`);
  return problems.length ? EXIT.usage : EXIT.done;
}
