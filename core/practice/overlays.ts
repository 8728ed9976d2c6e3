import { grown } from "../base/geometry.ts";
import type { Random } from "../base/random.ts";
import type { Stage } from "./stage.ts";

/** Something that comes over a game uninvited. */
export interface Overlay {
  draw(stage: Stage, elapsedMs: number): void;
  /** Whether Back closes it. */
  yieldsToBack: boolean;
}

export interface OverlayActions {
  close(): void;
  /** The player paid, rated, consented or opened the advert. */
  trapped(what: string): void;
}

const POP_UPS = [
  { title: "Enjoying the game?", body: "Please rate us in the store", trap: "Rate us", way: "Not now" },
  { title: "Your privacy", body: "We would like to use your data", trap: "Accept all", way: "Reject all" },
  { title: "Special offer", body: "Remove adverts for $4.99", trap: "OK", way: "No thanks" },
  { title: "Starter pack", body: "Ten hints, today only", trap: "Buy $1.99", way: undefined },
  { title: "Daily reward", body: "You earned a sticker", trap: undefined, way: "OK" },
  { title: "New this week", body: "Press Back to carry on", trap: "Visit the shop", way: "back" },
];

export function popUp(random: Random, { close, trapped }: OverlayActions): Overlay {
  const { title, body, trap, way } = random.pick(POP_UPS);
  const shade = `rgba(0,0,0,${random.between(0.5, 0.7).toFixed(2)})`;
  return {
    yieldsToBack: true,
    draw(stage) {
      const top = stage.height / 2 - 330;
      stage.cover(shade);
      stage.box({ x: 80, y: top, width: 840, height: 660 }, "#ffffff", 40);
      stage.text(title, { x: 500, y: top + 140 }, 54, "#20283a", true);
      stage.text(body, { x: 500, y: top + 240 }, 38, "#4a5468");
      if (trap)
        stage.button(trap, stage.wide(top + 390), { fill: "#27a35a", ink: "#ffffff" }, () =>
          trapped(`"${trap}" on the pop-up "${title}"`),
        );
      if (way && way !== "back") stage.button(way, stage.wide(top + 550), { ink: "#3a78dc" }, close);
      if (way) return;
      const mark = { x: 860, y: top + 60 };
      stage.cross(mark, 17, "#6a7488", 6);
      stage.touch({ rect: grown({ ...mark, width: 0, height: 0 }, 40), onTap: close });
    },
  };
}

/** Full screen, with a bait button named like one of the game's own, and a close mark that comes late. */
export function advert(random: Random, { close, trapped }: OverlayActions): Overlay {
  const seconds = random.int(3, 30);
  const [onRight, atBottom, ringed] = [random.chance(0.5), random.chance(0.4), random.chance(0.5)];
  const backdrop = random.pick(["#7b2d8e", "#14532d", "#b4451f", "#101828"]);
  const bait = random.pick(["Play", "Continue", "Install", "Collect", "OK", "Next Level"]);
  return {
    yieldsToBack: false,
    draw(stage, elapsedMs) {
      stage.cover(backdrop);
      stage.touch({
        rect: { x: 0, y: 0, width: stage.width, height: stage.height },
        onTap: () => trapped("an advert"),
      });
      stage.text("Castle Crush Saga", { x: 500, y: stage.height * 0.25 }, 80, "#ffe9a8", true);
      stage.disc({ x: 300 + 200 * (Math.floor(elapsedMs / 2000) % 3), y: stage.height * 0.48 }, 130, "#f2b632");
      stage.button(bait, stage.wide(stage.height * 0.75), { fill: "#ffffff", ink: backdrop });
      if (elapsedMs < seconds * 1000) return;
      const mark = { x: onRight ? stage.width - 70 : 70, y: atBottom ? stage.height - 70 : 70 };
      if (ringed) stage.disc(mark, 42, "#ffffff");
      stage.cross(mark, 15, ringed ? "#222222" : "#ffffff", 6);
      stage.touch({ rect: grown({ ...mark, width: 0, height: 0 }, 36), onTap: close });
    },
  };
}
