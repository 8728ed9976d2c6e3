// The floors of the core, lowest first. A floor may import only from those before it, types included.
const FLOORS = [
  ...["base", "vision", "recognition", "device", "practice", "layout", "screen", "flow", "board", "plugin", "profile"],
  ...["trace", "routine", "run", "process", "recorder", "mcp", "web", "testing", "entries", "cli"],
];

const upwards = FLOORS.slice(0, -1).map((floor, index) => ({
  name: `${floor}-imports-downwards`,
  from: { path: `^core/${floor}/` },
  to: { path: `^core/(${FLOORS.slice(index + 1).join("|")})/` },
}));

const rules = [
  ...upwards,
  { name: "no-circle", from: {}, to: { circular: true } },
  { name: "core-imports-no-plugin", from: { path: "^core/" }, to: { path: "^(plugins|scripts)/" } },
  { name: "every-file-is-on-a-floor", from: { path: `^core/(?!(${FLOORS.join("|")})/)` }, to: {} },
  { name: "no-import-of-a-loose-file", from: {}, to: { path: `^core/(?!(${FLOORS.join("|")})/)` } },
];

module.exports = {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  // TypeScript 7 has no API to parse with.
  options: { parser: "swc", doNotFollow: { path: "node_modules|^dist/" } },
};
