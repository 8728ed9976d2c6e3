// `tapwright/yaml`: the profile parser, for a plugin's own files. Apart from the main entry, which must load quickly.
export { parseYaml, type YamlFile } from "./runtime/yaml.ts";
