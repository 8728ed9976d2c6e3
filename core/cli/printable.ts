// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what is being removed
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;
/** The colours that we print with. None hides text or moves the cursor. */
const OUR_COLOURS = /(\x1b\[(?:[012]|22|3[1269]|48;2(?:;\d{1,3}){3}(?:;30|;97)?)m)/;

/** Text from a screen, a file or a window's title, without the control codes that would command a terminal. */
export function printable(text: string): string {
  const usesColour = process.stdout.isTTY || process.env.FORCE_COLOR;
  const parts = usesColour ? text.split(OUR_COLOURS) : [text];
  return parts.map((part, i) => (i % 2 ? part : part.replace(CONTROL, "\ufffd"))).join("");
}
