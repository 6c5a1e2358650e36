// A replay with its controls: play, step, scrub, zoom.

const REPLAY_SECONDS = 12;
const LEAST_STEPS_A_SECOND = 2;
const WALKING_STEPS_A_SECOND = 8;
const PAN_PIXELS = 80;

class Player {
  constructor({ caption, replay }) {
    this.replay = replay;
    this.step = 0;
    this.place = h("span", { class: "place" });
    this.board = new Board(replay, {
      onPoint: (at) => refill(this.place, at && `row ${at.row + 1}, column ${at.column + 1}`),
      onPan: () => this.setFollows(false),
    });
    filled(this.board.canvas, { "aria-label": `Replay: ${caption}`, onkeydown: this.boardKeys() }, []);
    const hint =
      "On the maze: Space plays, ← → step, + − or the wheel zoom, Shift+arrows or a drag pan.";
    this.element = h("figure", { class: "player", "aria-busy": "true" },
      h("figcaption", {}, caption),
      this.board.canvas,
      this.timeControls(),
      this.viewControls(),
      this.legend(),
      h("p", { class: "hint" }, hint));
    this.setFollows(true);
    unpackReplay(replay).then((stateAt) => {
      this.stateAt = stateAt;
      this.goTo(this.step);
      this.element.removeAttribute("aria-busy");
    });
  }

  timeControls() {
    this.playButton = h("button", { type: "button", class: "play", onclick: () => this.toggle() }, "Play");
    this.slider = h("input", {
      type: "range", min: 0, max: this.replay.lastStep, value: 0, "aria-label": "Time",
      oninput: () => this.seek(this.slider.valueAsNumber),
    });
    const usual = Math.max(LEAST_STEPS_A_SECOND, this.replay.lastStep / REPLAY_SECONDS);
    const speeds = [["¼×", usual / 4], ["1×", usual], ["4×", usual * 4]];
    // A quarter of a long replay's speed is still too quick to follow cell by cell.
    if (usual / 4 > WALKING_STEPS_A_SECOND) speeds.unshift(["Walk", WALKING_STEPS_A_SECOND]);
    this.speed = h("select", { "aria-label": "Speed" },
      speeds.map(([name, value]) => h("option", { value, selected: value === usual }, name)));
    return h("div", { class: "controls" },
      this.playButton,
      namedButton("‹", "Step back", () => this.seek(this.step - 1)),
      namedButton("›", "Step forward", () => this.seek(this.step + 1)),
      this.slider,
      this.speed);
  }

  viewControls() {
    const { board, replay } = this;
    this.title = h("output");
    this.followButton = namedButton("Follow", "Follow", () => this.setFollows(!board.follows));
    return h("div", { class: "controls" },
      this.title,
      this.place,
      replay.follow.length > 0 && this.followButton,
      namedButton("−", "Zoom out", () => board.zoomBy(1 / 2)),
      namedButton("+", "Zoom in", () => board.zoomBy(2)),
      namedButton("Fit", "Fit", () => board.zoomBy(0)));
  }

  legend() {
    const theme = { floor: "#888", ink: "#fff" };
    return h("ul", { class: "legend" }, this.replay.legend.map(([symbol, meaning]) =>
      h("li", {}, makeTile(this.replay.looks[symbol], 36, theme), meaning)));
  }

  boardKeys() {
    const { board, replay } = this;
    const leap = Math.ceil(replay.lastStep / 10);
    return keys({
      " ": () => this.toggle(),
      ArrowLeft: () => this.seek(this.step - 1),
      ArrowRight: () => this.seek(this.step + 1),
      PageUp: () => this.seek(this.step + leap),
      PageDown: () => this.seek(this.step - leap),
      Home: () => this.seek(0),
      End: () => this.seek(replay.lastStep),
      "Shift+ArrowLeft": () => board.pan(-PAN_PIXELS, 0),
      "Shift+ArrowRight": () => board.pan(PAN_PIXELS, 0),
      "Shift+ArrowUp": () => board.pan(0, -PAN_PIXELS),
      "Shift+ArrowDown": () => board.pan(0, PAN_PIXELS),
      "+": () => board.zoomBy(2),
      "=": () => board.zoomBy(2),
      "-": () => board.zoomBy(1 / 2),
      0: () => board.zoomBy(0),
    });
  }

  setFollows(follows) {
    this.board.follows = follows;
    this.followButton.setAttribute("aria-pressed", follows);
    if (follows) this.board.draw();
  }

  goTo(step) {
    const { titles, unit, lastStep } = this.replay;
    this.step = this.slider.value = clamp(step, 0, lastStep);
    const title = titles[this.step] ?? `${unit} ${grouped(this.step)} of ${grouped(lastStep)}`;
    this.title.textContent = title;
    this.slider.setAttribute("aria-valuetext", title);
    if (this.stateAt) this.board.show(this.stateAt(this.step));
  }

  seek(step) {
    this.pause();
    this.goTo(step);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.playButton.textContent = "Play";
    this.title.removeAttribute("aria-live");
  }

  toggle() {
    if (this.frame) return this.pause();
    const { lastStep } = this.replay;
    if (this.step === lastStep) this.goTo(0);
    this.playButton.textContent = "Pause";
    this.title.setAttribute("aria-live", "off"); // A screen reader would read out every step.
    let position = this.step;
    let before = null;
    const advance = (now) => {
      position += ((now - (before ?? now)) / 1000) * this.speed.value;
      before = now;
      if (Math.floor(position) !== this.step) this.goTo(Math.floor(position));
      if (this.step === lastStep || !this.element.isConnected) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }
}

function namedButton(face, name, onclick) {
  return h("button", { type: "button", "aria-label": name, title: name, onclick }, face);
}
