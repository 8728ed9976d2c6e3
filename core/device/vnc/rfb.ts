// The client's side of RFB (RFC 6143), with the raw encoding alone.
import { createCipheriv } from "node:crypto";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { BotError } from "../../base/errors.ts";
import { type Frame, pixelsOf } from "../../base/frame.ts";
import { areaOf, type Point, type Size } from "../../base/geometry.ts";
import { VNC_PASSWORD } from "./password.ts";

export interface Server {
  host: string;
  port: number;
  password?: string;
}

const SECURITY = { none: 1, password: 2 };
/** With the cursor's shape sent apart, the server does not draw it on the screen. */
const ENCODING = { raw: 0, desktopSize: -223, cursor: -239 };
const FROM_SERVER = { update: 0, colourMap: 1, bell: 2, clipboard: 3 };
/** 32 bits of true colour, with red in the first byte. */
const PIXEL_FORMAT = [32, 24, 0, 1, 0, 255, 0, 255, 0, 255, 0, 8, 16, 0, 0, 0];
const [MOST_PIXELS, LONGEST_TEXT] = [8192 * 8192, 2 ** 24];

function inBytes(...fields: [bytes: 1 | 2 | 4, value: number][]): Buffer {
  return Buffer.concat(fields.map(([length, value]) => Buffer.from(Int32Array.of(value).buffer, 0, length).reverse()));
}

/** DES, with each byte of the key mirrored. Node has only the triple form, which is the same when its keys are. */
function answerTo(challenge: Buffer, password: string): Buffer {
  const mirrored = (byte: number): number =>
    Number.parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2);
  const key = Buffer.concat([Buffer.from(password), Buffer.alloc(8)], 8).map(mirrored);
  return createCipheriv("des-ede3", Buffer.concat([key, key, key]), null)
    .setAutoPadding(false)
    .update(challenge);
}

export class RfbClient {
  size: Size = { width: 0, height: 0 };
  readonly #chunks: AsyncIterator<Buffer>;
  #unread: Buffer = Buffer.alloc(0);
  #pixels = new Uint8Array(0);

  private constructor(private readonly socket: Socket) {
    this.#chunks = socket[Symbol.asyncIterator]();
  }

  /** Aborting `signal` hangs up, now or later. */
  static async connect({ host, port, password }: Server, signal: AbortSignal): Promise<RfbClient> {
    const socket = connect({ host, port, signal, noDelay: true }).on("error", () => undefined);
    await once(socket, "connect");
    const client = new RfbClient(socket);
    await client.#logIn(password);
    // Other viewers may stay.
    socket.write(Buffer.of(1));
    const init = await client.#read(20);
    await client.#readText();
    client.#resize(init.readUInt16BE(0), init.readUInt16BE(2));
    const encodings = Object.values(ENCODING).map((encoding): [4, number] => [4, encoding]);
    socket.write(
      Buffer.concat([
        inBytes([4, 0]),
        Buffer.from(PIXEL_FORMAT),
        inBytes([1, 2], [1, 0], [2, encodings.length], ...encodings),
      ]),
    );
    return client;
  }

  /** The whole screen, as it is after this call. */
  async capture(): Promise<Frame> {
    for (let received = 0; received < areaOf(this.size); ) {
      const { size } = this;
      this.socket.write(inBytes([1, 3], [1, 0], [4, 0], [2, size.width], [2, size.height]));
      const pixels = await this.#nextUpdate();
      received = size === this.size ? received + pixels : 0;
    }
    const data = this.#pixels.slice();
    const whole = pixelsOf({ data });
    for (let i = 0; i < whole.length; i++) whole[i] |= 0xff000000;
    return { ...this.size, data };
  }

  /** `buttons` has a bit for each that is down. */
  setPointer({ x, y }: Point, buttons: number): Promise<void> {
    return this.#send(inBytes([1, 5], [1, buttons], [2, Math.floor(x)], [2, Math.floor(y)]));
  }

  setKey(keysym: number, isDown: boolean): Promise<void> {
    return this.#send(inBytes([1, 4], [1, Number(isDown)], [2, 0], [4, keysym]));
  }

  #send(message: Buffer): Promise<void> {
    return new Promise((resolve, reject) => this.socket.write(message, (error) => (error ? reject(error) : resolve())));
  }

  async #logIn(password: string | undefined): Promise<void> {
    const [, theirs] = String(await this.#read(12)).match(/^RFB \d{3}\.(\d{3})\n$/) ?? [];
    if (!theirs) throw new Error("it is no VNC server");
    const minor = [8, 7].find((known) => Number(theirs) >= known) ?? 3;
    this.socket.write(`RFB 003.00${minor}\n`);
    const offered =
      minor === 3
        ? [(await this.#read(4)).readUInt32BE()].filter(Boolean)
        : [...(await this.#read((await this.#read(1))[0]))];
    if (!offered.length) throw new Error(await this.#readText());
    const chosen = Object.values(SECURITY).find((kind) => offered.includes(kind));
    if (!chosen)
      throw new BotError(
        "vnc-login",
        "The VNC server wants an encrypted login. Let it take a plain VNC password, behind an SSH tunnel.",
      );
    if (chosen === SECURITY.password && !password)
      throw new BotError("vnc-login", `The VNC server wants a password. Put it in the environment as ${VNC_PASSWORD}.`);
    if (minor > 3) this.socket.write(Buffer.of(chosen));
    if (chosen === SECURITY.password) this.socket.write(answerTo(await this.#read(16), password as string));
    const hasResult = minor === 8 || chosen === SECURITY.password;
    if (hasResult && (await this.#read(4)).readUInt32BE())
      throw new BotError("vnc-login", `The VNC server refused the login. Check ${VNC_PASSWORD}.`);
  }

  /** Gives how many pixels it brought. */
  async #nextUpdate(): Promise<number> {
    for (let [type] = await this.#read(1); type !== FROM_SERVER.update; [type] = await this.#read(1)) {
      if (type === FROM_SERVER.colourMap) await this.#read(6 * (await this.#read(5)).readUInt16BE(3));
      else if (type === FROM_SERVER.clipboard) await this.#read(3).then(() => this.#readText());
      else if (type !== FROM_SERVER.bell) throw new Error(`it sent a message of the unknown type ${type}`);
    }
    let pixels = 0;
    for (let left = (await this.#read(3)).readUInt16BE(1); left > 0; left--) pixels += await this.#nextRectangle();
    return pixels;
  }

  async #nextRectangle(): Promise<number> {
    const head = await this.#read(12);
    const [x, y, width, height] = [0, 2, 4, 6].map((at) => head.readUInt16BE(at));
    const encoding = head.readInt32BE(8);
    if (encoding === ENCODING.desktopSize) this.#resize(width, height);
    else if (width > this.size.width || height > this.size.height) throw new Error("it sent more than its screen");
    else if (encoding === ENCODING.cursor) await this.#read((4 * width + Math.ceil(width / 8)) * height);
    else if (encoding !== ENCODING.raw) throw new Error(`it used the encoding ${encoding}, unasked`);
    if (encoding !== ENCODING.raw) return 0;
    const rows = await this.#read(4 * width * height);
    for (let row = 0; row < height; row++)
      this.#pixels.set(rows.subarray(4 * width * row, 4 * width * (row + 1)), 4 * ((y + row) * this.size.width + x));
    return width * height;
  }

  #resize(width: number, height: number): void {
    if (!width || !height || width * height > MOST_PIXELS) throw new Error(`its screen is ${width}x${height}`);
    this.size = { width, height };
    this.#pixels = new Uint8Array(4 * width * height);
  }

  async #readText(): Promise<string> {
    const length = (await this.#read(4)).readUInt32BE();
    if (length > LONGEST_TEXT) throw new Error("it sent a text that is too long");
    return String(await this.#read(length));
  }

  async #read(length: number): Promise<Buffer> {
    const parts = [this.#unread];
    for (let total = this.#unread.length; total < length; total += parts[parts.length - 1].length) {
      const { done, value } = await this.#chunks.next();
      if (done) throw new Error("it hung up");
      parts.push(value);
    }
    const all = parts.length > 1 ? Buffer.concat(parts) : parts[0];
    this.#unread = all.subarray(length);
    return all.subarray(0, length);
  }
}
