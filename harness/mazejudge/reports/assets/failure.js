// One failure: what was expected, what came, and the input, replayed if it can be drawn.

function textBlock(label, content, kind = null) {
  const shown = content.length ? content : h("span", { class: "muted" }, "(nothing)");
  return h("div", { class: kind },
    h("h4", {}, label),
    h("pre", { tabindex: 0, role: "region", "aria-label": label }, shown));
}

/** The text, with the first token that differs from the other text's marked. */
function withDifference(text, other) {
  const others = other.match(/\S+/g) ?? [];
  const token = [...text.matchAll(/\S+/g)].find(([word], index) => word !== others[index]);
  if (!token) return text;
  const end = token.index + token[0].length;
  return [text.slice(0, token.index), h("mark", {}, token[0]), text.slice(end)];
}

function outputs({ verdict, expected, actual }) {
  if (!expected && !actual) return h("p", { class: "muted" }, "No output was kept for this test.");
  const shown = (text, other) => (verdict === "WA" ? withDifference(text, other) : text);
  return h("div", { class: "pair" },
    textBlock("Expected", shown(expected, actual), "expected"),
    textBlock("Actual", shown(actual, expected), "actual"));
}

/** `evidence` and the input's text, with the replay beside them. */
function sceneView(index, ...evidence) {
  const scene = data.scenes[index] ?? {};
  return h("div", { class: "failure" },
    h("div", { class: "stack" },
      evidence,
      scene.text != null && textBlock(scene.cut ? "The start of the input" : "Input", scene.text),
      scene.note && h("p", { class: "notice" }, scene.note)),
    scene.replay && new Player(scene).element);
}

function verdictLine(verdict, message) {
  return h("p", { class: "message" }, badge(verdict), " ", message || data.meanings[verdict]);
}

function failureView(failure, ...remarks) {
  const { verdict, message, family, stderr } = failure;
  if (verdict === "CE") {
    return h("div", { class: "stack" }, verdictLine(verdict), textBlock("The compiler said", message));
  }
  const description = Object.hasOwn(data.families, family) && data.families[family];
  return sceneView(failure.scene,
    verdictLine(verdict, message),
    ...remarks,
    failure.flaky && h("p", { class: "notice" }, "Flaky: it behaves differently from run to run on this input."),
    failure.minimal && !failure.flaky &&
      h("p", { class: "muted" }, "Shrunk: no single step makes it smaller and keeps this failure."),
    outputs(failure),
    stderr.trim() && textBlock("Standard error", stderr),
    description && h("div", {}, h("h4", {}, `Family: ${family}`), h("p", {}, description)));
}
