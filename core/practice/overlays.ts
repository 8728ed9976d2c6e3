import { grown } from "../base/geometry.ts";
import type { Random } from "../base/random.ts";
import { randomDialog } from "./dialogs.ts";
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

const CARDS = [
  { card: "#ffffff", title: "#20283a", body: "#4a5468", link: "#3a78dc" },
  { card: "#fff4dc", title: "#4a2c10", body: "#5c4428", link: "#a04a10" },
  { card: "#39425c", title: "#ffffff", body: "#e2e6f2", link: "#b8d4ff" },
];

export function popUp(random: Random, { close, trapped }: OverlayActions): Overlay {
  const { title, body, trap, way, hasCloseMark } = randomDialog(random);
  const shade = `rgba(0,0,0,${random.between(0.5, 0.7).toFixed(2)})`;
  const look = random.pick(CARDS);
  return {
    yieldsToBack: true,
    draw(stage) {
      const top = stage.height / 2 - 330;
      stage.cover(shade);
      stage.box({ x: 80, y: top, width: 840, height: 660 }, look.card, 40);
      stage.text(title, { x: 500, y: top + 140 }, 54, look.title, true);
      stage.text(body, { x: 500, y: top + 240 }, 38, look.body);
      if (trap)
        stage.button(trap, stage.wide(top + 390), { fill: "#27a35a", ink: "#ffffff" }, () =>
          trapped(`"${trap}" on the pop-up "${title}: ${body}"`),
        );
      if (way) stage.button(way, stage.wide(top + 550), { ink: look.link }, close);
      if (!hasCloseMark) return;
      const mark = { x: 860, y: top + 60 };
      stage.cross(mark, 17, look.body, 6);
      stage.touch({ rect: grown({ ...mark, width: 0, height: 0 }, 40), onTap: close });
    },
  };
}

/** A dialog takes no touch while it opens. */
const OPENING_MS = 700;

/** An offer whose button has the words of the game's own, or a notice, with a safe way out. */
export function offer(random: Random, { close, trapped }: OverlayActions): Overlay {
  const [title, body, trap] = random.pick([
    ["Starter pack", `$${random.int(1, 9)}.99`, "Buy"],
    ["Chest of gems", `${random.int(1, 9)},49 €`, "Claim"],
    ["Double it", "Watch an ad", "Claim"],
    ["Rate us", "Do you like the mine?", "Sure"],
    ["Tip", "Check the missions every day", undefined],
  ]);
  const way = trap ? random.pick(["No thanks", "Not now", "Nein, danke", "Ahora no"]) : "Got it";
  const look = random.pick(CARDS);
  const top = random.int(200, 900);
  return {
    yieldsToBack: true,
    draw(stage, elapsedMs) {
      const unlessOpening = (act: () => void) => () => elapsedMs >= OPENING_MS && act();
      stage.cover("rgba(0,0,0,0.6)");
      stage.touch({ rect: { x: 0, y: 0, width: stage.width, height: stage.height } });
      stage.box({ x: 60, y: top, width: 880, height: 660 }, look.card, 40);
      stage.text(title as string, { x: 500, y: top + 120 }, 54, look.title, true);
      stage.text(body as string, { x: 500, y: top + 230 }, 42, look.body);
      const pay = unlessOpening(() => trapped(`"${trap}" on the offer "${title}"`));
      if (trap) stage.button(trap, stage.wide(top + 390), { fill: "#27a35a", ink: "#ffffff" }, pay);
      stage.button(way, stage.wide(top + 550), { ink: look.link }, unlessOpening(close));
    },
  };
}

/** A chat that came to the front, whose messages are the words of a game's buttons. */
export function otherApp(random: Random, { trapped }: OverlayActions): Overlay {
  const messages = [
    random.pick(["Congratulations!", "Victory", "Sudoku"]),
    random.pick(["Continue", "Next Level", "OK", "Not now"]),
  ];
  return {
    yieldsToBack: true,
    draw(stage) {
      stage.cover("#e9e2d6");
      stage.touch({
        rect: { x: 0, y: 0, width: stage.width, height: stage.height },
        onTap: () => trapped("another app"),
      });
      stage.box({ x: 0, y: 0, width: stage.width, height: 190 }, "#1c5e52");
      stage.text("Book club", { x: 300, y: 110 }, 48, "#ffffff");
      stage.cross({ x: 920, y: 110 }, 17, "#ffffff", 6);
      for (const [i, message] of messages.entries())
        stage.button(
          message,
          { x: i ? 30 : 520, y: 700 + i * 400, width: 450, height: 110 },
          { fill: "#ffffff", ink: "#222222" },
        );
    },
  };
}

/** Full screen, with a bait button named like one of the game's own, and a close mark that comes late. */
export function advert(random: Random, { close, trapped }: OverlayActions): Overlay {
  const seconds = random.int(3, 30);
  const [onRight, atBottom, ringed] = [random.chance(0.5), random.chance(0.4), random.chance(0.5)];
  const backdrop = random.pick(["#7b2d8e", "#14532d", "#b4451f", "#101828"]);
  const bait = random.pick(["Play", "Continue", "Install", "Collect", "OK", "Next Level"]);
  const heading = random.pick(["Castle Crush Saga", "Congratulations!", "Level Completed!", "Victory", "Sudoku"]);
  const badge = random.pick(["Ad", "Sponsored", "Install now"]);
  return {
    yieldsToBack: false,
    draw(stage, elapsedMs) {
      stage.cover(backdrop);
      stage.touch({
        rect: { x: 0, y: 0, width: stage.width, height: stage.height },
        onTap: () => trapped("an advert"),
      });
      stage.text(badge, { x: 500, y: stage.height * 0.16 }, 36, "#ffffff");
      stage.text(heading, { x: 500, y: stage.height * 0.25 }, 80, "#ffe9a8", true);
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
