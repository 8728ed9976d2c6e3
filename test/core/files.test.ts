import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { readInput, writeWhole } from "tapwright/commands";
import { describe, expect, test } from "vitest";
import { lock } from "#core/base/lock";
import { start } from "../support/cli.js";
import { folderWith, until } from "../support/machine.js";

describe.each([
  ["small", 1],
  ["of 2 MB", 2000],
  ["too long to hold", 17_000],
])("a text file that is %s", (_, fillers) => {
  const text = `Café\u00a0“au lait” €3\r\n${`${"x".repeat(1000)}\r\n`.repeat(fillers)}Fin é`;
  const inWindows1252 = text.replace("“", "\x93").replace("”", "\x94").replace("€", "\x80");

  test.each([
    ["UTF-8", () => Buffer.from(text)],
    ["UTF-8 with a byte-order mark", () => Buffer.from(`\ufeff${text}`)],
    ["UTF-16", () => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["big-endian UTF-16", () => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Windows-1252", () => Buffer.from(inWindows1252, "latin1")],
  ])("reads the same in %s", async (_, encoded) => {
    const source = await readInput(folderWith({ "a.txt": encoded() })("a.txt"));
    const lines = [];
    for await (const line of source.lines()) lines.push(line);
    expect(lines[0]).toBe("Café “au lait” €3");
    expect(lines.at(-1)).toBe("Fin é");
    expect(lines).toHaveLength(fillers + 2);
  });
});

test("writing through a link keeps the link", async () => {
  const path = folderWith({ real: "old" });
  symlinkSync(path("real"), path("link"));
  await writeWhole(path("link"), "new");
  expect(readFileSync(path("real"), "utf8")).toBe("new");
  expect(lstatSync(path("link")).isSymbolicLink()).toBe(true);
});

describe("a lock", () => {
  const resource = `test mouse ${process.pid}`;

  test("serves one run at a time, and names its holder", async () => {
    const release = await lock(resource);
    await expect(lock(resource)).rejects.toThrow(`Another run (process ${process.pid})`);
    release();
  });

  test("that was released is free, though its file names a process that still runs", async () => {
    (await lock(resource))();
    const release = await lock(resource);
    expect(release).toBeTypeOf("function");
    release();
  });

  test("is free as soon as its holder is killed", async () => {
    const script = `import { lock } from "#core/base/lock";
      await lock(${JSON.stringify(resource)});
      console.log("held");
      setInterval(() => {}, 1000);`;
    const holder = start(process.execPath, ["--input-type=module", "-e", script]);
    await until("the lock", () => holder.stdout);
    await expect(lock(resource)).rejects.toMatchObject({ code: "target-busy" });
    await holder.stop("SIGKILL");
    (await lock(resource))();
  });
});
