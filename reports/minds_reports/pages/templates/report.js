"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const [search, level, area, matches] = ["search", "level", "area", "matches"].map((id) =>
  document.getElementById(id),
);
const outcomeButtons = all(".outcomes button");
const rules = all(".rule");
const folds = all(".more");

// Bodies, headers and commands are left out: nearly all of them hold the same words.
const SEARCHED = ".title, .source b, .contrast dd, .place, .body > p:not([class])";
const searchText = new Map();
for (const rule of rules) {
  const parts = [...rule.querySelectorAll(SEARCHED)].map((part) => part.textContent);
  searchText.set(rule, [rule.dataset.endpoints, ...parts].join(" ").toLowerCase());
}

// A path is found however its ids are written: {chatId}, :id, or a real one.
const ID_IN_PATH = /(?<=\/)(\{\w*\}|:\w+|[0-9a-f-]{32,36})/g;

function applyFilters() {
  const words = search.value.toLowerCase().replace(ID_IN_PATH, "{id}").split(/\s+/).filter(Boolean);
  const outcomes = outcomeButtons.filter((button) => button.ariaPressed === "true").map(({ value }) => value);
  const filtering = Boolean(words.length || outcomes.length || level.value || area.value);
  for (const rule of rules) {
    rule.hidden = !(
      (!outcomes.length || outcomes.includes(rule.dataset.outcome)) &&
      (!level.value || level.value === rule.dataset.level) &&
      (!area.value || area.value === rule.dataset.area) &&
      words.every((word) => searchText.get(rule).includes(word))
    );
  }
  for (const group of all(".group")) group.hidden = filtering && !group.querySelector(".rule:not([hidden])");
  for (const fold of folds) fold.open = filtering;
  const shown = rules.filter((rule) => !rule.hidden);
  matches.hidden = !filtering;
  matches.firstElementChild.textContent = `${countRules(shown)} of ${countRules(rules)} rules match.`;
}

// A rule that has two causes is on the page twice.
function countRules(elements) {
  return new Set(elements.map((rule) => rule.dataset.rule)).size;
}

function clearFilters() {
  search.value = level.value = area.value = "";
  for (const button of outcomeButtons) button.ariaPressed = "false";
  applyFilters();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) clearFilters();
  if (target.matches("article")) target.querySelector(".rule.failed")?.setAttribute("open", "");
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target.scrollIntoView();
}

async function copy(button) {
  const text = button.nextElementSibling;
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    // A page served over plain HTTP has no clipboard API.
    getSelection().selectAllChildren(text);
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function toggleTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

const clickHandlers = {
  ".copy": copy,
  "#theme": toggleTheme,
  "#reset": clearFilters,
  ".outcomes button": (button) => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    applyFilters();
  },
  "[data-show-area]": (link) => {
    clearFilters();
    area.value = link.dataset.showArea;
    applyFilters();
  },
  "a[href^='#']": (link) => reveal(link.hash),
};

document.addEventListener("click", (event) => {
  for (const [selector, handle] of Object.entries(clickHandlers)) {
    const element = event.target.closest(selector);
    if (element) handle(element);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  } else if (event.key === "Escape") {
    clearFilters();
  }
});
for (const control of [search, level, area]) control.addEventListener("input", applyFilters);
addEventListener("hashchange", () => reveal(location.hash));

// Paper has no folds: what failed is printed open, with the rules that share its cause.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all("#failures :is(.more, .rule:first-of-type):not([open], .more .rule)");
  for (const fold of openedForPrint) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of openedForPrint) fold.open = false;
});

// After a reload or Back, browsers refill the filters and restore the scroll position, but fire no event for either.
addEventListener("pageshow", (event) => {
  if (event.persisted) return;
  setTimeout(() => {
    if (search.value || level.value || area.value) applyFilters();
    if (!document.getElementById(location.hash.slice(1))?.closest("[hidden]")) reveal(location.hash);
  });
});
// A position in pixels is wrong once the folds above a linked rule have closed.
addEventListener("pagehide", () => (history.scrollRestoration = location.hash ? "manual" : "auto"));

document.documentElement.classList.add("has-script");
