import { defineTarget } from "../target.ts";
import { VNC_PASSWORD } from "./password.ts";

const ADDRESS = /^(?:\[([\da-f:]+)\]|([\w.-]+)):(\d{1,5})$/i;

export const vncTarget = defineTarget({
  name: "vnc",
  usage: "vnc:<host>:<port>",
  check: (address) =>
    ADDRESS.test(address) ? undefined : `"${address}" is not a host and a port. Write it as in vnc:localhost:5900.`,
  async open(address, context) {
    const [, inBrackets, name, port] = address.match(ADDRESS) as RegExpMatchArray;
    const { openVnc } = await import("./vnc-device.ts");
    return openVnc({ host: inBrackets ?? name, port: Number(port), password: process.env[VNC_PASSWORD] }, context);
  },
});
