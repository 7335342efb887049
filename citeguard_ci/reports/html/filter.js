const cards = document.querySelectorAll("article");
const kinds = document.querySelector("fieldset");
const tools = document.getElementById("tools");

function filter() {
  const kind = kinds.querySelector(":checked").value;
  const file = tools.querySelector("select").value;
  let shown = 0;
  for (const card of cards) {
    const wanted = ["all", card.dataset.kind].includes(kind) && ["all", card.dataset.file].includes(file);
    card.hidden = !wanted;
    shown += wanted;
  }
  tools.querySelector("output").value = `Showing ${shown} of ${cards.length}`;
}

if (cards.length) {
  kinds.disabled = tools.hidden = false;
  addEventListener("change", filter);
  // A browser restores the controls' values after this script has run.
  addEventListener("pageshow", filter);
  filter();
}
