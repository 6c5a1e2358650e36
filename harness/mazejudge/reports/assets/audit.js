// The page of `audit`: shows the input that breaks a survivor.

function showWitness(button) {
  const row = button.closest("tr");
  const [place, change] = [...row.cells].map((cell) => cell.textContent);
  $("tr[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "true");
  refill($("#witness"),
    h("h2", {}, "An input that the set lacks"),
    sceneView(button.dataset.scene,
      h("div", {}, h("h4", {}, "It breaks"), h("p", {}, h("b", {}, place)), h("p", {}, change))));
  $("#witness").hidden = false;
}

const witnessButtons = document.querySelectorAll("button[data-scene]");
for (const button of witnessButtons) {
  button.addEventListener("click", () => {
    showWitness(button);
    $("#witness").focus();
  });
}
if (witnessButtons.length) showWitness(witnessButtons[0]);
