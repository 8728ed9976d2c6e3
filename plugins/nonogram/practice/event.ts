import type { Stage } from "tapwright/practice";
import type { Host, Screen } from "./host.ts";
import { wonScreen } from "./menus.ts";

/** An event's map. One kind has a Play button, grey while the map moves; the other only a lit stop. */
export class EventMap implements Screen {
  readonly stops: number;
  done = 0;
  #restsAt = 0;

  constructor(
    private readonly app: Host,
    readonly name: string,
    readonly colour: string,
    private readonly hasPlayButton: boolean,
  ) {
    this.stops = app.random.int(3, 6);
  }

  back(): void {
    this.app.goHome();
  }

  play(): void {
    const { app, name } = this;
    app.startBoard(
      name,
      `${name} ${this.done}`,
      app.random.pick([10, 15]),
      () => app.show(this),
      (picture) => {
        this.done++;
        const onward = (): void => {
          this.#restsAt = app.after(1800);
          app.show(this);
          app.breakInPlay();
        };
        app.show(
          wonScreen(app, {
            heading: ["Event Level", "Completed!"],
            colour: "#c8552b",
            picture,
            buttons: [["Continue", onward]],
          }),
        );
      },
    );
  }

  draw(stage: Stage): void {
    const isReady = this.app.now >= this.#restsAt && this.done < this.stops;
    stage.cover(this.colour);
    stage.chevron({ x: 60, y: 180 }, "#ffffff", () => this.back());
    stage.text(this.name, { x: 500, y: 180 }, 44, "#ffffff", true);
    stage.button("8d 17h", { x: 385, y: 250, width: 230, height: 84 }, { fill: "#2b2140", ink: "#ffffff" });
    stage.box({ x: 70, y: 420, width: 860, height: 900 }, "#fbeccb", 30);
    for (let stop = 0; stop < this.stops; stop++) {
      const rect = { x: 170 + (stop % 3) * 260, y: 580 + Math.floor(stop / 3) * 400, width: 140, height: 140 };
      const isLit = isReady && stop === this.done;
      const unlit = stop < this.done ? "#9db89a" : "#b5a283";
      const look = { fill: isLit ? "#2f7fe8" : unlit, ink: "#ffffff" };
      stage.button(String(stop + 11), rect, look, isLit ? () => this.play() : undefined);
    }
    if (!this.hasPlayButton || this.done === this.stops) return;
    stage.button(
      "Play",
      stage.wide(stage.height - 320),
      isReady ? { fill: "#ffffff", ink: "#3f7fe0" } : { fill: "#eceef1", ink: "#aab0ba" },
      isReady ? () => this.play() : undefined,
    );
  }
}
