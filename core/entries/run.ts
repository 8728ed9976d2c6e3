// `tapwright/run`: running a profile, or driving a game, from a program.
export type { Summary } from "../base/events.ts";
export { type RunOptions, run } from "../process/run-profile.ts";
export { type Connection, type ConnectOptions, connect } from "../run/connect.ts";
