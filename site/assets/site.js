/** Runs on every page. Nothing here is needed to read a table or to follow a link. */

import { completeAddresses } from "./addresses.js";
import { offerBattles } from "./search.js";

/** @param {HTMLElement} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text.textContent);
    return true;
  } catch {
    // A page that came by plain HTTP has no clipboard. Selected text is then one keystroke from copied.
    getSelection().selectAllChildren(text);
    return false;
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    completeAddresses();
    button.textContent = (await copy(button.closest("figure").querySelector("samp"))) ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

completeAddresses();
addEventListener("hashchange", completeAddresses);
document.getElementById("cite")?.addEventListener("toggle", completeAddresses);
offerBattles();
