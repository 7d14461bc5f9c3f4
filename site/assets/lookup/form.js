/** The lookup's form: it answers as you type, and keeps the address in step. */

import { completeAddresses } from "../addresses.js";
import { answer } from "./answer.js";
import { Refusal, fromAddress, toAddress, toQuestion } from "./question.js";
import { show } from "./view.js";

/** @type {import("./question.js").Edition} */
const edition = JSON.parse(document.getElementById("lookup-edition").textContent);
const form = document.querySelector("#lookup form");
const fields = form.elements;
const panel = document.getElementById("lookup-answer");
const problem = document.getElementById("lookup-problem");

let asked = 0;

/** @returns {import("./question.js").Typed} */
function typed() {
  return { rules: "", ...Object.fromEntries(new FormData(form)) };
}

async function update() {
  const turn = ++asked;
  const now = typed();
  document.getElementById("lookup-counted").textContent = now.count === "stack" ? "Attacking stack" : "Attackers";
  panel.setAttribute("aria-busy", "true"); // the stylesheet hides the last answer if this one is slow to come
  let refusal = null;
  try {
    const question = toQuestion(now, edition);
    const found = await answer(question, edition);
    if (turn === asked) show(question, found, edition, toAddress(now));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }
  if (turn !== asked) return;
  panel.removeAttribute("aria-busy");
  panel.hidden = Boolean(refusal);
  problem.hidden = !refusal;
  problem.textContent = refusal?.message ?? "";
  for (const name of ["armies", "defenders", "rules", "stop_at"]) {
    fields[name].setAttribute("aria-invalid", name === refusal?.field);
  }
}

form.addEventListener("input", () => {
  update();
  history.replaceState(null, "", toAddress(typed()));
  completeAddresses();
});
form.addEventListener("submit", (event) => event.preventDefault());
// A phone's number pad has no comma.
fields.further.addEventListener("click", () => {
  fields.defenders.value = fields.defenders.value.replace(/(\d)\s*$/, "$1,");
  fields.defenders.focus();
  fields.defenders.setSelectionRange(fields.defenders.value.length, fields.defenders.value.length);
});
// So that typing replaces the number. A path is more likely to be added to.
form.addEventListener("focusin", ({ target }) => /^\d+$/.test(target.value) && target.select());
form.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter" || target.inputMode !== "numeric") return;
  if (target === fields.armies) fields.defenders.focus();
  else if (matchMedia("(pointer: coarse)").matches) target.blur(); // which puts a phone's keyboard away
});

for (const [name, value] of Object.entries(fromAddress(location.search, edition))) fields[name].value = value;
update();
