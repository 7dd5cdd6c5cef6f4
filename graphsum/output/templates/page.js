// What every page does. A page can be read without its script.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

// Back and Forward: each entry of the history keeps what the reader saw there.

// By name, how to read a part of the view and how to put it back. Parts that a page adds are put back first.
const viewParts = {};
const pathTo = (element) =>
  document.body.contains(element?.parentElement)
    ? [...pathTo(element.parentElement), [...element.parentElement.children].indexOf(element)]
    : [];
const elementAt = (path) => path.reduce((element, index) => element?.children[index], document.body);
const commonParts = {
  folds: {
    read: () => all("details").map((details) => details.open),
    write: (open) => all("details").forEach((details, index) => (details.open = open[index])),
  },
  focus: { read: () => pathTo(document.activeElement), write: (path) => focusOn(elementAt(path)) },
  scroll: { read: () => scrollY, write: (top) => scrollTo(0, top) },
};
const parts = () => Object.entries({ ...viewParts, ...commonParts });
const currentView = () => Object.fromEntries(parts().map(([name, part]) => [name, part.read()]));
let pendingSave;

function focusOn(element) {
  if (!element || element === document.body) return document.activeElement.blur();
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function saveView() {
  clearTimeout(pendingSave);
  history.replaceState({ view: currentView() }, "");
}

// Safari refuses a page that writes its history at every step of a scroll.
function saveViewSoon() {
  clearTimeout(pendingSave);
  pendingSave = setTimeout(saveView, 200);
}

function showView(view) {
  for (const [name, part] of parts()) part.write(view[name]);
}

function reveal(target) {
  target.dispatchEvent(new Event("reveal", { bubbles: true }));
  target.closest("details")?.setAttribute("open", "");
}

function goTo(target) {
  if (!target) return;
  reveal(target);
  focusOn(target);
  target.scrollIntoView();
}

function arrive() {
  if (history.state?.view) showView(history.state.view);
  else goTo(byId(location.hash.slice(1)));
}

history.scrollRestoration = "manual";
addEventListener("pageshow", arrive);
addEventListener("popstate", () => {
  arrive();
  // The browser then moves the focus to the address's target, wherever the reader had gone from there.
  const view = history.state?.view;
  if (view) setTimeout(showView, 0, view);
});
for (const type of ["scroll", "input", "focusin", "toggle"]) addEventListener(type, saveViewSoon, true);
addEventListener("submit", saveView);
addEventListener("beforeunload", saveView);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link) return;
  focusOn(link);
  saveView();
  const href = link.getAttribute("href");
  if (href.startsWith("#")) reveal(byId(href.slice(1)));
});

// The sentence graph: pointing at a mark singles out its edges.

function trace(event) {
  const graph = event.currentTarget;
  const node = event.type === "pointerover" && event.target.closest("[data-node]")?.dataset.node;
  graph.classList.toggle("tracing", Boolean(node));
  for (const edge of all("[data-ends]", graph)) {
    edge.classList.toggle("traced", edge.dataset.ends.split(" ").includes(node));
  }
}

for (const graph of all(".graph")) {
  graph.addEventListener("pointerover", trace);
  graph.addEventListener("pointerleave", trace);
}
