import { toJSONSchema, type ZodType } from "zod";
import { builtInPlugins, loadPlugin } from "../plugin/load.ts";
import { machinesOf } from "../plugin/plugin.ts";
import { profileSchema } from "./schema.ts";

const asJson = (schema: ZodType): object => ({
  ...toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" }),
});

/** For editors: the profile's keys, with each named plugin's own machines and options. */
export async function profileJsonSchema(names: string[] = builtInPlugins()): Promise<object> {
  const plugins = await Promise.all(names.map((name) => loadPlugin(name, ".")));
  const allOf = plugins.map((plugin, i) => {
    const defaults = plugin.options?.safeParse({}).data;
    const properties = {
      options: plugin.options ? { ...asJson(plugin.options), $schema: undefined } : {},
      machine: { examples: defaults || !plugin.options ? Object.keys(machinesOf(plugin, defaults)) : [] },
    };
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's own word
    return { if: { required: ["plugin"], properties: { plugin: { const: names[i] } } }, then: { properties } };
  });
  return { ...asJson(profileSchema), title: "Tapwright profile", allOf };
}
