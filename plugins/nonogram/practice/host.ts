import type { Point } from "tapwright";
import type { PracticeApp, Stage } from "tapwright/practice";
import type { Controls } from "./controls.ts";
import type { Look } from "./look.ts";

export interface Screen {
  draw(stage: Stage): void;
  back?(): void;
}

/** The app, as its screens see it. */
export interface Host extends PracticeApp {
  readonly look: Look;
  readonly controls: Controls;
  /** One board of another maker's game, with more conventions than the app has. */
  readonly isLoneBoard: boolean;
  /** Where the mouse is, in a game that has one. */
  readonly pointer?: Point;
  readonly calendar: Screen;
  readonly levels: { readonly label: string; play(): void };
  readonly events: readonly (Screen & { name: string; colour: string })[];
  show(screen: Screen): void;
  goHome(): void;
  startBoard(title: string, key: string, size: number, onBack: () => void, onWon: (picture: string) => void): void;
}
