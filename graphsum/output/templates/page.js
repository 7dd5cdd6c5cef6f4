// The page can be read without this script, which adds the toolbar and opens stories for links.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const stories = all(".story");
const folds = all(".story > details");
const MOST_HIGHLIGHTS = 2000;

// Filtering

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
const texts = new Map();

function textOf(part) {
  if (!texts.has(part)) {
    texts.set(part, fold(all("[lang], time, .site", part).map((found) => found.textContent).join("\n")));
  }
  return texts.get(part);
}

function filter() {
  const words = fold(byId("filter").value).split(/\s+/).filter(Boolean);
  const holds = (part) => words.every((word) => textOf(part).includes(word));
  const entries = all("nav li");
  stories.forEach((story, index) => {
    story.hidden = entries[index].hidden = !holds(story);
    const found = words.length && !story.hidden ? all("article", story).filter(holds).length : 0;
    story.querySelector(".found").textContent = found ? `found in ${found}` : "";
  });
  const shown = stories.filter((story) => !story.hidden);
  byId("count").textContent = words.length ? `${shown.length} of ${stories.length}` : "";
  byId("nothing").hidden = shown.length > 0;
  highlight(shown, words);
}

function highlight(shown, words) {
  if (!window.Highlight) return;
  const ranges = new Highlight();
  for (const element of words.length ? shown.flatMap((story) => all("[lang]", story)) : []) {
    if (ranges.size >= MOST_HIGHLIGHTS) break;
    const node = element.firstChild;
    const text = fold(node?.data ?? "");
    // Where folding changes the length, its offsets would not fit the text.
    if (text.length !== node?.length) continue;
    for (const word of words) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        const ends = { startContainer: node, endContainer: node };
        ranges.add(new StaticRange({ ...ends, startOffset: at, endOffset: at + word.length }));
      }
    }
  }
  CSS.highlights.set("found", ranges);
}

function clearFilter() {
  byId("filter").value = "";
  filter();
}

// Following links

function reveal(hash) {
  const target = byId(hash.slice(1));
  if (!target?.closest(".story")) return;
  if (target.closest(".story").hidden) clearFilter();
  target.closest("details")?.setAttribute("open", "");
  target.tabIndex = -1;
  return target;
}

function goTo(hash) {
  const target = reveal(hash);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

function stepStory(forwards) {
  const shown = stories.filter((story) => !story.hidden);
  const offset = (story) => story.getBoundingClientRect().top - document.querySelector(".toolbar").offsetHeight;
  const focused = shown.indexOf(document.activeElement.closest(".story"));
  const next = focused >= 0
    ? shown[focused + (forwards ? 1 : -1)]
    : forwards ? shown.find((story) => offset(story) > 1) : shown.findLast((story) => offset(story) < -1);
  if (next) goTo(`#${next.id}`);
}

// The graph

function trace(event) {
  const graph = event.currentTarget;
  const node = event.type === "pointerover" && event.target.closest("[data-node]")?.dataset.node;
  graph.classList.toggle("tracing", Boolean(node));
  for (const edge of all("[data-ends]", graph)) {
    edge.classList.toggle("traced", edge.dataset.ends.split(" ").includes(node));
  }
}

if (stories.length) {
  const allOpen = () => folds.every((details) => details.open);
  document.querySelector(".toolbar").hidden = false;
  byId("filter").addEventListener("input", () => {
    filter();
    const top = document.querySelector(".masthead").offsetHeight;
    if (scrollY > top) scrollTo(0, top);
  });
  byId("open-all").addEventListener("click", () => {
    const open = !allOpen();
    for (const details of folds) details.open = open;
  });
  for (const details of folds) {
    details.addEventListener("toggle", () => {
      byId("open-all").textContent = allOpen() ? "Close all" : "Open all";
    });
    // Closing a story from deep inside it would leave the reader somewhere among the later ones.
    details.firstElementChild.addEventListener("click", () => {
      if (details.open) requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" }));
    });
  }
  for (const graph of all(".graph")) {
    graph.addEventListener("pointerover", trace);
    graph.addEventListener("pointerleave", trace);
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (link) reveal(link.getAttribute("href"));
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.key === "Escape") clearFilter();
    if (event.target === byId("filter")) return;
    if (event.key === "j" || event.key === "k") stepStory(event.key === "j");
    if (event.key === "/") {
      event.preventDefault();
      byId("filter").focus();
    }
  });
  addEventListener("hashchange", () => reveal(location.hash));
  goTo(location.hash);
}
