// `tapwright/options`: pieces of a plugin's options schema. Apart from the main entry, because zod is slow to load.
export { parseOptions, phrases } from "../plugin/options.ts";
