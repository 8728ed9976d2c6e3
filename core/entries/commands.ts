// `tapwright/commands`: what a plugin's `solve` and its own commands need for files and pages.
export { writeWhole } from "../base/files.ts";
export { refuseIfInput } from "../base/outputs.ts";
export { sourceFromFile as readInput } from "../plugin/sources.ts";
export { parseYaml, type YamlFile } from "../profile/yaml.ts";
export { render } from "../vision/drawing/render.ts";
export { servePage } from "../web/single-page.ts";
