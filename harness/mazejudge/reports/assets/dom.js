// Helpers for every page. The scripts of a page are joined into one module.
// Text enters the page only as text nodes and attribute values, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (selector) => document.querySelector(selector);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Attributes named on... are listeners. Null and false attributes and children are left out. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value); // The CSP bars the attribute.
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child || child === 0) element.append(child);
  return element;
}

function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  return filled(element, {}, children);
}

/** A listener that runs the action named for the key, and leaves the browser's shortcuts alone. */
function keys(actions) {
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = (event.shiftKey && actions[`Shift+${event.key}`]) || actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
}

const badge = (verdict) =>
  h("span", { class: `badge ${verdict}`, title: data.meanings[verdict] }, verdict);
const grouped = (number) => number.toLocaleString("en");
const inSeconds = (value) => `${value.toFixed(3)} s`;
const inMib = (value) => `${value.toFixed(1)} MiB`;

function inBytes(count) {
  const power = clamp(Math.floor(Math.log10(count) / 3), 0, 3);
  return `${Number((count / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB"][power]}`;
}

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    $("#theme").setAttribute("aria-pressed", dark);
    for (const board of document.querySelectorAll(".board")) board.dispatchEvent(new Event("theme"));
  };
  system.addEventListener("change", () => apply(system.matches));
  $("#theme").addEventListener("click", () => apply($("#theme").ariaPressed !== "true"));
  apply(system.matches);
}

setUpTheme();
