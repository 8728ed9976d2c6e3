import { profileJsonSchema } from "../profile/json-schema.ts";
import { EXIT } from "./exit.ts";

export default async function schema(plugins: string[]): Promise<number> {
  console.log(JSON.stringify(await profileJsonSchema(plugins.length ? plugins : undefined)));
  return EXIT.done;
}
