/** Saves the standalone picture as SVG or PNG, colored as the page shows it. */

import { savePicture } from "../saving.js";
import { colorBy } from "./coloring.js";

/** @param {HTMLAnchorElement} link to the standalone SVG @param {import("./coloring.js").Coloring} coloring */
export async function download(link, coloring) {
  const picture = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "image/svg+xml");
  colorBy(picture.documentElement, coloring);
  await savePicture(picture.documentElement, link.download);
}
