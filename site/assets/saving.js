/** Saves a picture that was made or changed in the browser. */

const MOST_PIXELS = 16_000_000; // the largest canvas that every phone allows
const LONGEST_SIDE = 16_000;

/** @param {Blob} svg @returns {Promise<Blob>} */
async function toPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * @param {SVGElement} picture with a width and a height
 * @param {string} name ending in .svg or .png
 */
export async function savePicture(picture, name) {
  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(name.endsWith(".png") ? await toPng(svg) : svg);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
