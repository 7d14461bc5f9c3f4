/** Zoom buttons, dragging with a mouse, and an inset that shows the whole map whenever the pane cannot. */

const STEP = 1.4;
const LARGEST = 2;
const LEGIBLE = 0.67; // a map that fits its pane at this scale opens whole
const DRAG = 5; // pixels, below which a press is a click

/** @param {HTMLElement} pane @param {number} across @param {number} down shares of the picture */
function centerOn(pane, across, down) {
  pane.scrollTo(across * pane.scrollWidth - pane.clientWidth / 2, down * pane.scrollHeight - pane.clientHeight / 2);
}

/** @param {HTMLElement} pane @param {SVGSVGElement} svg @returns {() => void} brings the inset up to date */
function addInset(pane, svg) {
  const inset = svg.cloneNode();
  const { x, y, width, height } = svg.viewBox.baseVal;
  const [land, seen] = ["g", "rect"].map((name) => document.createElementNS(svg.namespaceURI, name));
  inset.setAttribute("class", "board-inset");
  inset.ariaHidden = "true";
  inset.style.setProperty("--ratio", width / height);
  seen.setAttribute("class", "seen");
  inset.append(land, seen);
  pane.after(inset);

  const copyLand = () => land.replaceChildren(...svg.querySelector(".land").cloneNode(true).children);
  copyLand();
  pane.closest(".board").addEventListener("change", copyLand);
  const jump = ({ buttons, offsetX, offsetY }) => buttons && centerOn(pane, offsetX / inset.clientWidth, offsetY / inset.clientHeight);
  inset.addEventListener("pointerdown", jump);
  inset.addEventListener("pointermove", jump);

  return () => {
    const [across, down] = [width / pane.scrollWidth, height / pane.scrollHeight];
    inset.toggleAttribute("hidden", pane.scrollWidth <= pane.clientWidth + 1 && pane.scrollHeight <= pane.clientHeight + 1);
    seen.setAttribute("x", x + pane.scrollLeft * across);
    seen.setAttribute("y", y + pane.scrollTop * down);
    seen.setAttribute("width", pane.clientWidth * across);
    seen.setAttribute("height", pane.clientHeight * down);
  };
}

/** A finger drags by itself. @param {HTMLElement} pane */
function dragWithMouse(pane) {
  let moved = 0;
  pane.addEventListener("pointerdown", () => (moved = 0));
  pane.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "mouse" || buttons !== 1) return;
    moved += Math.hypot(movementX, movementY);
    pane.scrollBy(-movementX, -movementY);
  });
  pane.addEventListener("dragstart", (event) => event.preventDefault());
  const swallowAfterDrag = (event) => {
    if (moved < DRAG || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  };
  pane.addEventListener("click", swallowAfterDrag, { capture: true });
}

/** @param {HTMLElement} figure */
export function makeZoomable(figure) {
  const pane = figure.querySelector(".board-pane");
  const svg = pane.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  const [zoomOut, zoomIn] = figure.querySelectorAll("[data-zoom]");
  const updateInset = addInset(pane, svg);
  const whole = () => Math.min(pane.offsetWidth / width, parseFloat(getComputedStyle(pane).maxHeight) / height, 1.25);
  /** @type {number | undefined} the reader's own choice */
  let asked;

  function draw() {
    const across = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    const down = (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight;
    const scale = Math.max(whole(), asked ?? (whole() < LEGIBLE ? 0.85 : 0));
    svg.style.width = svg.style.minWidth = svg.style.maxWidth = `${Math.floor(scale * width)}px`;
    centerOn(pane, across, down);
    zoomOut.ariaDisabled = String(scale <= whole());
    zoomIn.ariaDisabled = String(scale >= LARGEST);
    updateInset();
  }

  for (const [button, factor] of [[zoomOut, 1 / STEP], [zoomIn, STEP]]) {
    button.addEventListener("click", () => {
      asked = Math.min(LARGEST, (svg.clientWidth / width) * factor);
      draw();
    });
  }
  draw();
  centerOn(pane, 0.5, 0.5);
  addEventListener("resize", draw);
  pane.addEventListener("scroll", updateInset);
  dragWithMouse(pane);
}
