"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const [search, level, area, matches] = ["search", "level", "area", "matches"].map((id) =>
  document.getElementById(id),
);
const outcomeButtons = all(".outcomes button");
const rules = all(".rule");
const folds = all(".more");

// Exchanges and commands are left out: nearly all of them hold the same paths and headers.
const SEARCHED = ".title, .source b, .contrast dd, .case code, .body > p:not([class])";
const searchText = new Map(
  rules.map((rule) => [
    rule,
    [...rule.querySelectorAll(SEARCHED)].map((part) => part.textContent).join(" ").toLowerCase(),
  ]),
);

function applyFilters() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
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
  for (const group of all(".group")) group.hidden = !group.querySelector(".rule:not([hidden])");
  for (const fold of folds) fold.open = filtering;
  const shown = rules.filter((rule) => !rule.hidden).length;
  matches.hidden = !filtering;
  matches.firstElementChild.textContent = `${shown} of ${rules.length} rules match.`;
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

for (const name of [...new Set(rules.map((rule) => rule.dataset.area))].sort()) area.add(new Option(name, name));
document.documentElement.classList.add("has-script");
reveal(location.hash);
