import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import type { Frame } from "../base/frame.ts";
import { refuseIfInput, refuseIfOtherKind } from "../base/outputs.ts";
import { imageFormat, saveImage } from "../vision/image-file.ts";

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder || ".");
  } catch {
    return [];
  }
}

export function refuseToReplaceByPicture(output: string, inputs: string[]): void {
  refuseIfInput(output, inputs);
  refuseIfOtherKind(output, "a picture", imageFormat);
}

/** Saves each drawing as `picture`, or where there are several, under its name with a number. */
export function pictureSaver(picture: string, inputs: string[]): (drawing: Frame) => Promise<void> {
  const { dir, name, ext } = parse(picture);
  const numbered = (count: number): string => join(dir, `${name}-${count}${ext}`);
  const counts = namesIn(dir).map((other) => Number(other.slice(name.length + 1, other.length - ext.length)));
  // One file may hold any number of puzzles.
  const atRisk = counts.filter((count) => count >= (inputs.length > 1 ? 1 : 2)).map(numbered);
  for (const output of [picture, ...atRisk]) refuseToReplaceByPicture(output, inputs);
  let drawn = 0;
  return (drawing) => {
    drawn++;
    const isOneOfSeveral = drawn > 1 || inputs.length > 1;
    return saveImage(drawing, isOneOfSeveral ? numbered(drawn) : picture);
  };
}
