/** Where the site is, and the full addresses that citations and examples show. */

/** The home page, as the browser came by it. */
export const ROOT = new URL("../", import.meta.url);

/** @type {{url: ?string, ruleSets: string[]}} */
export const SITE = JSON.parse(document.getElementById("site-facts")?.textContent ?? '{"ruleSets": []}');

/**
 * The address to give to others: under the site's public one, if the build was told it.
 * @param {string} path from the home page on
 */
export function permanent(path) {
  return (SITE.url ?? ROOT.href) + path;
}

/** Completes each address on the page. A citation also takes in the anchor and the question that are on view. */
export function completeAddresses() {
  const view = location.search + (location.hash === "#cite" ? "" : location.hash);
  for (const element of document.querySelectorAll("[data-address]")) {
    element.textContent = permanent(element.dataset.address + (element.closest("#cite") ? view : ""));
  }
}
