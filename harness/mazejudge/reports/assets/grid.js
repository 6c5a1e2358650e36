// Submissions by tests. Only the cells in view exist, so the size of a contest costs nothing.
// The grid is one tab stop, and `aria-activedescendant` names the cell that the arrows are on.

const GRID = { cell: 20, narrowest: 10, side: 150, head: 124, spare: 4 };
const MARKS = [
  ["close", (result) => result.close, "close to the time limit, so run again alone"],
  ["reused", (result) => result.reused, "reused from an earlier run"],
  ["remote", (result) => result.worker, "run on a worker of the cluster"],
];

const letterOf = (verdict) => (verdict === "AC" ? "✓" : verdict[0]);

/** A result in words, but for its verdict. */
function factsOf(result) {
  return [
    inSeconds(result.seconds),
    inMib(result.mib),
    result.score && `score ${result.score}`,
    result.close && "close to the time limit",
    result.reused && "reused",
    result.worker && `on worker ${result.worker}`,
  ].filter(Boolean).join(" · ");
}

function gridLegend(submissions) {
  const results = submissions.flatMap((submission) => submission.results);
  const verdicts = new Set(results.map((result) => result.verdict));
  const entry = (kind, face, meaning) => h("li", {}, h("span", { class: `cell ${kind}` }, face), meaning);
  return h("ul", { class: "legend" },
    Object.entries(data.meanings).map(([verdict, meaning]) =>
      verdicts.has(verdict) && entry(verdict, letterOf(verdict), meaning)),
    entry("", "·", "not run"),
    MARKS.map(([kind, applies, meaning]) => results.some(applies) && entry(kind, "", meaning)));
}

/** The indexes that are in view, and a few more on each side. */
function inView(scroll, room, size, count) {
  const first = Math.max(0, Math.floor(scroll / size) - GRID.spare);
  const end = Math.min(count, Math.ceil((scroll + room) / size) + GRID.spare);
  return Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);
}

/** For each name, a form that fits and keeps every place where it parts from another name. */
function shortened(names, pixels, fontSize = 12) {
  const pen = h("canvas").getContext("2d");
  pen.font = `bold ${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  const fits = (text) => pen.measureText(text).width <= pixels;
  const all = [...new Set(names)].map((name) => [...name]);
  return (name) => {
    if (fits(name)) return name;
    const letters = [...name];
    const forks = [...new Set(all.map((other) => letters.findIndex((letter, at) => letter !== other[at])))];
    const cut = (reach) => letters
      .map((letter, at) => (at < reach || forks.some((fork) => Math.abs(at - fork) <= reach / 2) ? letter : "…"))
      .join("")
      .replace(/…+/g, "…");
    let reach = 24;
    while (reach > 0 && !fits(cut(reach))) reach--;
    return cut(reach);
  };
}

class VerdictGrid {
  constructor(tests, labels, onOpen) {
    this.tests = tests;
    this.rows = [];
    this.row = this.column = 0;
    this.built = new Map(); // The elements of the rows in view, by index.
    this.sheet = h("div", { class: "sheet", role: "rowgroup" });
    this.readout = h("p", { class: "readout" });
    const open = () => this.rows.length && onOpen(this.rows[this.row], this.column);
    const by = (down, right) => () => this.moveTo(this.row + down, this.column + right);
    const onCell = (act) => ({ target }) =>
      target.matches(".cell") && act(target.parentNode.ariaRowIndex - 2, target.ariaColIndex - 2);
    this.element = h("div", {
      class: "grid", role: "grid", tabindex: 0, "aria-label": "Verdicts by test",
      "aria-colcount": this.tests.length + 1,
      onscroll: () => this.render(),
      onkeydown: keys({
        ArrowUp: by(-1, 0), ArrowDown: by(1, 0), ArrowLeft: by(0, -1), ArrowRight: by(0, 1),
        PageUp: by(-15, 0), PageDown: by(15, 0), Home: by(0, -Infinity), End: by(0, Infinity),
        Enter: open, " ": open,
      }),
      onclick: onCell((row, column) => onOpen(this.rows[row], column)),
      onmouseover: onCell((row, column) => refill(this.readout, this.describe(row, column))),
    }, this.sheet);
    const longest = this.tests.reduce((most, test) => Math.max(most, test.name.length), 0);
    this.head = Math.min(GRID.head, 12 + 8 * longest);
    this.shortLabel = shortened(labels, GRID.side - 12);
    this.shortTest = shortened(tests.map((test) => test.name), this.head - 6, 11);
    this.setPixels({ cell: GRID.cell, side: GRID.side, head: this.head });
    new ResizeObserver(() => this.render()).observe(this.element);
  }

  setPixels(variables) {
    for (const [name, pixels] of Object.entries(variables)) {
      this.element.style.setProperty(`--${name}`, `${pixels}px`);
    }
  }

  /** Columns are narrowed only if that brings every test into view. */
  get width() {
    const fitting = Math.floor((this.element.clientWidth - GRID.side - 2) / this.tests.length);
    return fitting < GRID.narrowest ? GRID.cell : Math.min(fitting, GRID.cell);
  }

  show(submissions) {
    this.row = Math.max(0, submissions.indexOf(this.rows[this.row]));
    this.rows = submissions;
    this.layout = null;
    this.element.setAttribute("aria-rowcount", submissions.length + 1);
    this.sheet.style.height = `${this.head + submissions.length * GRID.cell + 2}px`;
    this.render();
    this.moveTo(this.row, this.column);
  }

  moveTo(row, column) {
    const { element } = this;
    this.row = clamp(row, 0, this.rows.length - 1);
    this.column = clamp(column, 0, this.tests.length - 1);
    const revealing = (scroll, index, size, room) =>
      clamp(scroll, (index + 1) * size + 2 - room, index * size);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = element;
    element.scrollTop = revealing(scrollTop, this.row, GRID.cell, clientHeight - this.head);
    element.scrollLeft = revealing(scrollLeft, this.column, this.width, clientWidth - GRID.side);
    this.render();
    refill(this.readout, this.describe(this.row, this.column));
  }

  describe(row, column) {
    if (!this.rows[row] || !this.tests[column]) return "";
    const result = this.rows[row].byTest[column];
    const words = result ? `${data.meanings[result.verdict]} · ${factsOf(result)}` : "not run";
    return `${this.rows[row].label} on ${this.tests[column].name}: ${words}`;
  }

  /** Rows that stay in view are kept, unless the columns have changed. */
  render() {
    const { width, built, sheet } = this;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const columns = inView(scrollLeft, clientWidth - GRID.side, width, this.tests.length);
    const rows = inView(scrollTop, clientHeight - this.head, GRID.cell, this.rows.length);
    const layout = [width, columns[0], columns.length].join();
    if (layout !== this.layout) {
      this.layout = layout;
      this.setPixels({ width, skipped: (columns[0] ?? 0) * width });
      sheet.style.width = `${GRID.side + this.tests.length * width + 2}px`;
      built.clear();
      refill(sheet, this.headRow(columns));
    }
    for (const [row, element] of built) {
      if (!rows.includes(row) && built.delete(row)) element.remove();
    }
    let previous = sheet.firstChild;
    for (const row of rows) {
      if (!built.has(row)) previous.after(built.set(row, this.bodyRow(row, columns)).get(row));
      previous = built.get(row);
    }
    this.markCursor();
  }

  markCursor() {
    for (const marked of this.sheet.querySelectorAll(".here")) marked.classList.remove("here");
    const inColumn = `[aria-colindex="${this.column + 2}"]`;
    const row = this.built.get(this.row);
    const cell = row?.querySelector(inColumn);
    for (const part of [cell, row?.firstChild, this.sheet.firstChild.querySelector(inColumn)]) {
      part?.classList.add("here");
    }
    if (!cell) return this.element.removeAttribute("aria-activedescendant");
    cell.id = `cell-${this.row}-${this.column}`;
    cell.ariaLabel = this.describe(this.row, this.column);
    this.element.setAttribute("aria-activedescendant", cell.id);
  }

  headRow(columns) {
    return h("div", { class: "head", role: "row", "aria-rowindex": 1 },
      h("div", { class: "side", role: "columnheader", "aria-label": "Submission" }),
      columns.map((column) => {
        const { name } = this.tests[column];
        return h("div", { class: "test", role: "columnheader", title: name, "aria-colindex": column + 2 },
          this.shortTest(name));
      }));
  }

  bodyRow(row, columns) {
    const { label, path, byTest } = this.rows[row];
    const top = `${this.head + row * GRID.cell}px`;
    return h("div", { role: "row", "aria-rowindex": row + 2, style: { top } },
      h("div", { class: "side", role: "rowheader", title: `${label}: ${path}` }, this.shortLabel(label)),
      columns.map((column) => gridCell(byTest[column], column)));
  }
}

function gridCell(result, column) {
  const marks = result ? MARKS.filter(([, applies]) => applies(result)).map(([kind]) => kind) : [];
  return h("div", {
    class: ["cell", result?.verdict, ...marks].join(" "),
    role: "gridcell",
    "aria-label": result?.verdict ?? "not run",
    "aria-colindex": column + 2,
  }, result ? letterOf(result.verdict) : "·");
}
