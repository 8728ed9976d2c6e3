import type { Stage } from "tapwright/practice";
import type { Host, Screen } from "./host.ts";

const WHITE = "#ffffff";

export function drawTabs(stage: Stage, app: Host, active: "Main" | "Daily Challenges"): void {
  const tabs = [
    ["Main", () => app.goHome()],
    ["Daily Challenges", () => app.show(app.calendar)],
    ["Me", () => app.mistake("the Me tab")],
  ] as const;
  tabs.forEach(([label, onTap], i) => {
    const [x, colour] = [167 + i * 333, label === active ? app.look.accent : app.look.tabText];
    stage.box({ x: x - 26, y: stage.height - 150, width: 52, height: 46 }, colour, 16);
    stage.text(label, { x, y: stage.height - 62 }, 30, colour);
    stage.touch({ rect: { x: x - 160, y: stage.height - 170, width: 320, height: 170 }, onTap });
  });
}

export function homeScreen(app: Host): Screen {
  return {
    draw(stage) {
      const { look } = app;
      stage.cover(look.page);
      app.events.forEach((event, i) => {
        const x = 60 + i * 455;
        stage.box({ x, y: 250, width: 425, height: 470 }, event.colour, 30);
        stage.text("3d 17h", { x: x + 340, y: 295 }, 28, WHITE);
        stage.text("EVENT", { x: x + 212, y: 470 }, 26, "#d9d4f5");
        stage.text(event.name, { x: x + 212, y: 540 }, 36, WHITE, true);
        stage.button("Play", { x: x + 112, y: 600, width: 200, height: 76 }, { fill: WHITE, ink: "#3f7fe0" }, () =>
          app.show(event),
        );
      });
      stage.text("Nonogram.com", { x: 500, y: stage.height * 0.58 }, 96, look.text, true);
      stage.button(
        app.levels.label,
        stage.wide(stage.height - 380),
        { fill: look.accent, ink: WHITE, note: "Medium" },
        () => app.levels.play(),
      );
      drawTabs(stage, app, "Main");
    },
  };
}

export interface Celebration {
  heading: string[];
  colour: string;
  /** The picture that was made, as a string of cells. */
  picture: string;
  buttons: [label: string, onTap: () => void][];
}

/** A won screen, with the traps of the real ones: a square of pixels, and a button to leave alone. */
export function wonScreen(app: Host, { heading, colour, picture, buttons: [first, second] }: Celebration): Screen {
  const buttonsAt = app.after(900);
  const size = Math.sqrt(picture.length);
  return {
    back: (second ?? first)[1],
    draw(stage) {
      stage.cover(colour);
      for (const [i, line] of heading.entries()) stage.text(line, { x: 500, y: 270 + i * 100 }, 78, WHITE, true);
      stage.box({ x: 230, y: 480, width: 540, height: 540 }, WHITE, 24);
      for (const [cell, value] of [...picture].entries()) {
        const pitch = 500 / size;
        stage.box(
          {
            x: 250 + (cell % size) * pitch,
            y: 500 + Math.floor(cell / size) * pitch,
            width: pitch + 1,
            height: pitch + 1,
          },
          value === "#" ? "#c2573a" : "#f2dd8c",
        );
      }
      if (app.now < buttonsAt) return;
      stage.button(
        "Go to Event",
        { x: 620, y: stage.height - 520, width: 310, height: 76 },
        { fill: "#d6e6ff", ink: "#3f7fe0" },
        () => app.mistake("Go to Event"),
      );
      stage.button(first[0], stage.wide(stage.height - 300), { fill: WHITE, ink: "#3f7fe0" }, first[1]);
      if (second) stage.button(second[0], stage.wide(stage.height - 150), { ink: WHITE }, second[1]);
    },
  };
}
