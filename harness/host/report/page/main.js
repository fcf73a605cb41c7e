// Sets the controls up, and draws the page from its address.

function drawOverview(state, runs) {
  for (const card of byId("overview").children) card.hidden = !runs.includes(allRuns[card.dataset.run]);
}

// The others are complete as they were written.
const DRAWN_VIEWS = new Map([["overview", drawOverview], ["tests", drawTests], ["textures", drawTextures],
  ["suites", drawSuites], ["requirements", drawRequirements], ["scenarios", drawScenarios]]);
const FILTERED_VIEWS = ["tests", "textures", "suites", "requirements", "scenarios"];

if (!gridTests.length) byId("textures").remove();
if (!data.findings.some((finding) => scenesOf(finding).length)) byId("scenarios").remove();
const sections = [...document.querySelectorAll("section[data-view]")];
const selects = document.querySelectorAll("select");
const nav = document.querySelector("nav");
const viewOf = (state) => (sections.some(({ id }) => id === state.view) ? state.view : "overview");

let typing = null;
let drawnFrom = null;

function drawControls(state, runs, view) {
  // While the reader types, the box is ahead of the address.
  if (!typing) byId("filter").value = state.filter;
  byId("differ").checked = Boolean(state.differ);
  for (const select of selects) select.value = state[select.id];
  for (const run of allRuns) run.box.checked = runs.includes(run);
  byId("picker").firstElementChild.textContent = `Choose runs: ${runs.length} of ${allRuns.length}`;
  const problems = addressProblems(state, runs);
  Object.assign(byId("address-problems"), { textContent: problems.join(" "), hidden: !problems.length });
  for (const link of nav.children) {
    link.href = addressWith({ ...NOT_NARROWED, view: link.dataset.view });
    link.ariaCurrent = link.dataset.view === view ? "page" : null;
  }
  for (const section of sections) section.hidden = section.id !== view;
  byId("legend").hidden = !["tests", "suites", "requirements"].includes(view);
}

function draw() {
  const state = readAddress();
  const runs = chosenRuns(state);
  const view = viewOf(state);
  drawControls(state, runs, view);
  // Opening or closing a test leaves the view as it is, with its rows and its place.
  const from = addressWith({ test: "", lead: "" });
  if (from !== drawnFrom) DRAWN_VIEWS.get(view)?.(state, runs);
  drawnFrom = from;
  drawDetail(state, runs);
}

// Changes what the tables hold, and goes to one if none is in view.
function refilter(changes, options) {
  const state = readAddress();
  const view = viewOf(state);
  // A status that came with a click on one run's count goes with it. One that the reader chose stays.
  go({ ...NOT_NARROWED, status: state.run ? "" : state.status, ...changes, view: FILTERED_VIEWS.includes(view) ? view : "tests" }, options);
  scrollTo(0, 0);
}

function setUpFilter() {
  // Back undoes a search, and not each of its letters.
  let addressAsTyped = null;
  byId("filter").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      refilter({ filter: byId("filter").value }, { inPlace: location.hash === addressAsTyped });
      addressAsTyped = location.hash;
    }, 120);
  };
  byId("differ").onchange = () => refilter({ differ: byId("differ").checked ? "1" : "" });
}

function setUpSelects() {
  const valuesOf = (someTests, key) => [...new Set(someTests.map((test) => test[key]))].filter(Boolean);
  fillSelect("status", "any", STATUS_ORDER);
  byId("status").add(new Option("unexpected, flaky or fixed", "new"), 1);
  if (gridTests.length) {
    fillSelect("behaviour", "all", valuesOf(gridTests.filter((test) => test.family === "Texture"), "behaviour"));
    fillSelect("winsys", "all", valuesOf(gridTests, "winsys"));
  }
  for (const select of selects) select.onchange = () => go({ [select.id]: select.value });
}

function setUpPicker() {
  const choose = (runs) => {
    const isLeftOut = !runs.includes(runWithKey(readAddress().run));
    go({ runs: runsField(runs), ...(readAddress().run && isLeftOut && NOT_NARROWED) });
  };
  for (const run of allRuns) {
    run.box = element("input", { type: "checkbox", autocomplete: "off",
      onchange: () => choose(allRuns.filter((each) => each.box.checked)) });
    byId("picker").lastElementChild.append(element("label", {}, run.box, " ", run.title));
  }
  byId("all-runs").onclick = () => choose(allRuns);
  byId("no-runs").onclick = () => choose([]);
  byId("picker").hidden = byId("differ-label").hidden = allRuns.length < 2;
  document.addEventListener("click", ({ target }) => {
    if (!byId("picker").contains(target)) byId("picker").open = false;
  });
}

// The sentence, and each count or cause on a card or in a history, lead to all of their tests, whatever was filtered before.
function setUpWrittenButtons() {
  byId("show-new").hidden = !data.findings.some((finding) => hasStatus(finding, "new"));
  byId("show-new").onclick = () => listTests({ runs: "", filter: "", differ: "", status: "new" });
  const unfiltered = (button) => ({ filter: "", differ: "", run: allRuns[button.closest("[data-run]").dataset.run].key });
  for (const button of document.querySelectorAll(".card [data-status]")) {
    const { status, cause = "" } = button.dataset;
    button.onclick = () => listTests({ ...unfiltered(button), status, cause });
  }
  for (const button of document.querySelectorAll("#history button")) {
    const places = button.closest("table").dataset.runs.split(" ").map(Number);
    button.onclick = () => listTests({ ...unfiltered(button), history: button.closest("tr").dataset.history,
      runs: runsField(allRuns.filter((run) => places.includes(run.index))) });
  }
}

function setUpGuides() {
  for (const section of sections) {
    const link = element("a", { onclick: () => scrollTo(0, 0) }, section.dataset.view);
    link.dataset.view = section.id;
    nav.append(link);
  }
  const entry = (look, sign, meaning) => element("li", {}, element("span", { className: `chip mark ${look}` }, sign), meaning);
  for (const [status, meaning] of Object.entries(STATUSES)) {
    if (data.findings.some((finding) => finding.status === status)) byId("legend").append(entry(status, status, meaning));
  }
  byId("grid-key")?.append(...Object.entries(SAFETIES).reverse().map(([safety, words]) => entry(safety, "", words)));
}

// For the tables' headers and the open test. The toolbar's height depends on the window's width.
function keepBelowToolbar() {
  const { height, bottom } = byId("toolbar").getBoundingClientRect();
  document.documentElement.style.setProperty("--toolbar", `${Math.round(height)}px`);
  byId("detail").style.setProperty("--top", `${bottom}px`);
}

function onEscape({ key, target }) {
  if (key !== "Escape" || byId("enlarged").open || target === byId("filter")) return;
  if (byId("picker").open) byId("picker").open = false;
  else if (!byId("detail").hidden) closeTest();
}

setUpFilter();
setUpSelects();
setUpPicker();
setUpWrittenButtons();
setUpGuides();
byId("toolbar").hidden = false;
new ResizeObserver(keepBelowToolbar).observe(byId("toolbar"));
addEventListener("scroll", keepBelowToolbar);
addEventListener("keydown", onEscape);
addEventListener("hashchange", draw);
addEventListener("pageshow", draw);
draw();
