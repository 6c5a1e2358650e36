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

class VerdictGrid {
  constructor(onOpen) {
    this.rows = [];
    this.row = this.column = 0;
    this.width = GRID.cell;
    this.sheet = h("div", { class: "sheet", role: "rowgroup" });
    this.readout = h("p", { class: "readout" });
    const open = () => this.rows.length && onOpen(this.rows[this.row], this.column);
    const by = (down, right) => () => this.moveTo(this.row + down, this.column + right);
    this.element = h("div", {
      class: "grid", role: "grid", tabindex: 0, "aria-label": "Verdicts by test",
      "aria-colcount": data.tests.length + 1,
      onscroll: () => this.render(),
      onkeydown: keys({
        ArrowUp: by(-1, 0), ArrowDown: by(1, 0), ArrowLeft: by(0, -1), ArrowRight: by(0, 1),
        PageUp: by(-15, 0), PageDown: by(15, 0), Home: by(0, -Infinity), End: by(0, Infinity),
        Enter: open, " ": open,
      }),
      onclick: ({ target }) => {
        if (!target.dataset.row) return;
        this.moveTo(Number(target.dataset.row), Number(target.dataset.column));
        open();
      },
      onmouseover: ({ target }) => target.dataset.row && refill(this.readout, target.ariaLabel),
    }, this.sheet);
    const longest = data.tests.reduce((most, test) => Math.max(most, test.name.length), 0);
    this.head = Math.min(GRID.head, 12 + 7 * longest);
    for (const [name, pixels] of Object.entries({ cell: GRID.cell, side: GRID.side, head: this.head })) {
      this.element.style.setProperty(`--${name}`, `${pixels}px`);
    }
    new ResizeObserver(() => this.fitColumns()).observe(this.element);
  }

  /** Columns are narrowed only if that brings every test into view. */
  fitColumns() {
    const fitting = Math.floor((this.element.clientWidth - GRID.side - 2) / data.tests.length);
    this.width = fitting < GRID.narrowest ? GRID.cell : Math.min(fitting, GRID.cell);
    this.element.style.setProperty("--width", `${this.width}px`);
    this.sheet.style.width = `${GRID.side + data.tests.length * this.width + 2}px`;
    this.render();
  }

  show(submissions) {
    this.row = Math.max(0, submissions.indexOf(this.rows[this.row]));
    this.rows = submissions;
    this.element.setAttribute("aria-rowcount", submissions.length + 1);
    this.sheet.style.height = `${this.head + submissions.length * GRID.cell + 2}px`;
    this.fitColumns();
    this.moveTo(this.row, this.column);
  }

  moveTo(row, column) {
    const { element } = this;
    this.row = clamp(row, 0, this.rows.length - 1);
    this.column = clamp(column, 0, data.tests.length - 1);
    const revealing = (scroll, index, size, room) => clamp(scroll, (index + 1) * size + 2 - room, index * size);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = element;
    element.scrollTop = revealing(scrollTop, this.row, GRID.cell, clientHeight - this.head);
    element.scrollLeft = revealing(scrollLeft, this.column, this.width, clientWidth - GRID.side);
    this.render();
    refill(this.readout, element.querySelector("#cursor")?.ariaLabel);
  }

  render() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const inView = (scroll, room, size, count) => {
      const first = Math.max(0, Math.floor(scroll / size) - GRID.spare);
      const end = Math.min(count, Math.ceil((scroll + room) / size) + GRID.spare);
      return Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);
    };
    const columns = inView(scrollLeft, clientWidth - GRID.side, this.width, data.tests.length);
    const rows = inView(scrollTop, clientHeight - this.head, GRID.cell, this.rows.length);
    refill(this.sheet, this.headRow(columns), rows.map((row) => this.bodyRow(row, columns)));
    this.element.setAttribute("aria-activedescendant", "cursor");
  }

  inColumn(column) {
    return { "aria-colindex": column + 2, style: { left: `${GRID.side + column * this.width}px` } };
  }

  headRow(columns) {
    return h("div", { class: "head", role: "row", "aria-rowindex": 1 },
      h("div", { class: "side", role: "columnheader", "aria-label": "Submission" }),
      columns.map((column) => {
        const { name } = data.tests[column];
        const kind = column === this.column ? "test here" : "test";
        return h("div", { class: kind, role: "columnheader", title: name, ...this.inColumn(column) }, name);
      }));
  }

  bodyRow(row, columns) {
    const { label, path } = this.rows[row];
    const top = `${this.head + row * GRID.cell}px`;
    return h("div", { role: "row", "aria-rowindex": row + 2, style: { top } },
      h("div", { class: row === this.row ? "side here" : "side", role: "rowheader", title: path }, label),
      columns.map((column) => this.cell(row, column)));
  }

  cell(row, column) {
    const result = this.rows[row].byTest[column];
    const isCursor = row === this.row && column === this.column;
    const marks = result ? MARKS.filter(([, applies]) => applies(result)).map(([kind]) => kind) : [];
    const words = result ? `${data.meanings[result.verdict]} · ${factsOf(result)}` : "not run";
    return h("div", {
      class: ["cell", result?.verdict, ...marks].join(" "),
      role: "gridcell",
      id: isCursor && "cursor",
      "aria-selected": isCursor && "true",
      "aria-label": `${this.rows[row].label} on ${data.tests[column].name}: ${words}`,
      "data-row": row,
      "data-column": column,
      ...this.inColumn(column),
    }, result ? letterOf(result.verdict) : "·");
  }
}
