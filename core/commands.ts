// `tapwright/commands`: what a plugin's `solve` and its own commands need for files and pages.
export { writeWhole } from "./files.ts";
export { servePage } from "./page-server.ts";
export { sourceFromFile as readInput } from "./runtime/sources.ts";
export { parseYaml, type YamlFile } from "./runtime/yaml.ts";
export { render } from "./vision/drawing/render.ts";
