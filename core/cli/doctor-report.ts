import { arch, release } from "node:os";
import { writeWhole } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import { OWN_MANIFEST } from "../base/manifest.ts";
import { refuseIfOtherKind } from "../base/outputs.ts";
import { withoutUrlSecrets } from "../process/webhook.ts";
import { encodePng } from "../vision/image-file.ts";

const REPORT_FORMAT = "tapwright-report";
/** Of a picture, this much holds its size and its format, and no pixel. */
const HEADER_BYTES = 12;

interface Reply {
  command: string;
  ms: number;
  text?: string;
  /** For a picture: its first bytes in base64, and its whole length. */
  header?: string;
  length?: number;
}

export class Report {
  readonly checks: object[] = [];
  frame: Frame | undefined;
  readonly #replies: Reply[] = [];

  constructor(
    private readonly file: string,
    private readonly withFrame: boolean,
  ) {
    refuseIfOtherKind(file, "a report", (head) => head.includes(REPORT_FORMAT));
  }

  readonly onReply = (command: string, reply: Buffer, ms: number): void => {
    const isPicture = command.includes("screencap");
    const content = isPicture
      ? { header: reply.toString("base64", 0, HEADER_BYTES), length: reply.length }
      : { text: String(reply) };
    this.#replies.push({ command, ms: Math.round(ms), ...content });
  };

  async save(target: string | undefined): Promise<void> {
    const { version } = OWN_MANIFEST;
    const report = {
      format: REPORT_FORMAT,
      version: 1,
      versions: { tapwright: version, node: process.version, system: `${process.platform} ${release()} ${arch()}` },
      target: target && withoutUrlSecrets(target),
      checks: withoutUrlSecrets(this.checks),
      replies: this.#replies,
      frame: this.withFrame && this.frame ? Buffer.from(await encodePng(this.frame)).toString("base64") : undefined,
    };
    await writeWhole(this.file, JSON.stringify(report, undefined, 1));
  }
}
