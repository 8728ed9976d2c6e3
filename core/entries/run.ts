// `tapwright/run`: running a profile, or driving a game, from a program.
export type { Summary } from "../base/events.ts";
export { type Connection, type ConnectOptions, connect } from "../runtime/connect.ts";
export { type RunOptions, run } from "../runtime/run-profile.ts";
