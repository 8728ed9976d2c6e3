import open from "open";

/** Only for a person at a terminal; the address is always printed too. */
export function openInBrowser(url: string): void {
  if (process.stdout.isTTY && process.env.BROWSER !== "none") open(url).catch(() => undefined);
}
