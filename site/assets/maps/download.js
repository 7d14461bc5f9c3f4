/** Saves the standalone picture as SVG or PNG, colored as the page shows it. */

import { colorBy } from "./coloring.js";

const MOST_PIXELS = 16_000_000; // the largest canvas that every phone allows
const LONGEST_SIDE = 16_000;

/** @param {Blob} svg @returns {Promise<Blob>} */
async function toPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {HTMLAnchorElement} link to the standalone SVG @param {import("./coloring.js").Coloring} coloring */
export async function download(link, coloring) {
  const picture = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "image/svg+xml");
  colorBy(picture.documentElement, coloring);
  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(link.dataset.format === "png" ? await toPng(svg) : svg);
  Object.assign(document.createElement("a"), { href, download: link.download }).click();
}
