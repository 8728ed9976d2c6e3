import type { Stage } from "tapwright/practice";
import type { Host, Screen } from "./host.ts";
import { drawTabs, wonScreen } from "./menus.ts";

interface Month {
  title: string;
  days: number;
  firstWeekday: number;
  /** Days from the 1st up to this one have come. */
  open: number;
  done: Set<number>;
}

const MONTHS = 8;

/** The daily challenges, newest month first. */
export class Calendar implements Screen {
  readonly months: Month[];
  awards = 0;
  shown = 0;
  showsSheet = false;

  constructor(private readonly app: Host) {
    const { random } = app;
    const newest = random.int(0, 11);
    this.months = Array.from({ length: MONTHS }, (_, back) => {
      const first = new Date(Date.UTC(2026, newest - back, 1));
      const days = new Date(Date.UTC(2026, newest - back + 1, 0)).getUTCDate();
      const open = back ? days : random.int(4, 16);
      const share = back && back < MONTHS - 1 && app.surprise("finished month", 0.25) ? 1 : random.pick([0, 0.15]);
      const done = new Set(
        Array.from({ length: open }, (_, i) => i + 1).filter((day) => (back || day < open) && random.chance(share)),
      );
      return {
        title: first.toLocaleString("en", { month: "long", year: "numeric", timeZone: "UTC" }),
        days,
        firstWeekday: first.getUTCDay(),
        open,
        done,
      };
    });
  }

  back(): void {
    if (this.showsSheet) this.showsSheet = false;
    else this.app.goHome();
  }

  play(): void {
    const { app } = this;
    const month = this.months[this.shown];
    const day = this.#selected(month);
    this.showsSheet = !day;
    if (!day) return;
    app.startBoard(
      `${month.title.split(" ")[0]} ${day}`,
      `${month.title} ${day}`,
      app.random.pick([10, 10, 15]),
      () => app.show(this),
      (picture) => {
        month.done.add(day);
        const onward = (): void => {
          app.show(month.done.size === month.days ? this.#award(month) : this);
          app.breakInPlay();
        };
        app.show(
          wonScreen(app, {
            heading: ["Congratulations!"],
            colour: "#3f8be8",
            picture,
            buttons: [["Continue", onward]],
          }),
        );
      },
    );
  }

  draw(stage: Stage): void {
    const { look } = this.app;
    const month = this.months[this.shown];
    const turn = (step: number) => () => {
      this.shown += step;
      this.app.slideIn();
    };
    stage.cover(look.page);
    stage.box({ x: 0, y: 0, width: stage.width, height: 620 }, "#3b78dd");
    stage.text("Daily Challenges", { x: 500, y: 175 }, 42, "#ffffff");
    stage.box({ x: 400, y: 270, width: 200, height: 180 }, "#16324f", 70);
    stage.box({ x: 430, y: 450, width: 140, height: 110 }, "#16324f", 20);
    if (this.shown < MONTHS - 1) stage.chevron({ x: 75, y: 400 }, "#ffffff", turn(1));
    if (this.shown > 0) {
      stage.line(
        [
          { x: 913, y: 376 },
          { x: 937, y: 400 },
          { x: 913, y: 424 },
        ],
        "#ffffff",
        7,
      );
      stage.touch({ rect: { x: 875, y: 350, width: 100, height: 100 }, onTap: turn(-1) });
    }
    stage.add({ kind: "text", text: month.title, x: 55, y: 700, size: 44, fill: look.text, bold: true, align: "left" });
    stage.text(`${month.done.size}/${month.days}`, { x: 880, y: 700 }, 44, look.text, true);
    for (let day = 1; day <= month.days; day++) {
      const place = month.firstWeekday + day - 1;
      const at = { x: 95 + (place % 7) * 135, y: 820 + Math.floor(place / 7) * 100 };
      const ink = day > month.open ? look.faint : look.tabText;
      const isSelected = day === this.#selected(month);
      if (isSelected) stage.disc(at, 44, look.accent);
      if (month.done.has(day))
        stage.box(
          { x: at.x - 40, y: at.y - 40, width: 80, height: 80 },
          ["#e4a33a", "#5cae6c", "#c2573a"][day % 3],
          14,
        );
      else stage.text(String(day), at, 34, isSelected ? "#ffffff" : ink);
    }
    stage.button("Play", stage.wide(stage.height - 300), { fill: look.accent, ink: "#ffffff" }, () => this.play());
    drawTabs(stage, this.app, "Daily Challenges");
    if (this.showsSheet) this.#drawSheet(stage);
  }

  #drawSheet(stage: Stage): void {
    stage.cover("rgba(0,0,0,0.6)");
    stage.box({ x: 45, y: stage.height - 370, width: 910, height: 290 }, "#ffffff", 50);
    stage.button("Restart Level", stage.wide(stage.height - 297), { ink: "#3f7fe0" }, () =>
      this.app.mistake("Restart Level on a finished day"),
    );
    stage.button("Cancel", stage.wide(stage.height - 153), { ink: "#3f7fe0" }, () => this.back());
  }

  #selected({ open, done }: Month): number {
    let day = open;
    while (done.has(day)) day--;
    return day;
  }

  #award(month: Month): Screen {
    const collect = (): void => {
      this.awards++;
      this.app.show(this);
    };
    return wonScreen(this.app, {
      heading: [month.title.split(" ")[0], "is complete"],
      colour: "#5546c9",
      picture: "#####.##..#.####",
      buttons: [["Collect", collect]],
    });
  }
}
