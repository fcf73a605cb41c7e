// The list of tests.

// Those that have been built.
const rowsByTest = new Map();

// With a run, the status, the rule and the cause are that run's. Otherwise any chosen run's will do.
function narrowedTests(state, runs) {
  const run = runWithKey(state.run);
  const asked = run ? [run] : runs;
  const ofHistory = testsOfHistory(state.history);
  const isMeant = (test, finding) => finding && (!state.status || hasStatus(finding, state.status)) &&
    (!state.cause || finding.group === state.cause) && (!state.rule || rulesOf(test, finding).includes(state.rule));
  const isInCell = (test) => isBehindCell(test, state.cell, run) && countsInGrid(test, state);
  const narrowed = matchingTests(state, runs).filter((test) => (!state.suite || test.suite === state.suite) &&
    (!state.history || ofHistory.has(test)) && (!state.cell || isInCell(test)) &&
    asked.some((each) => isMeant(test, findingOf(test, each))));
  return sortedBy(narrowed, (test) => worstFinding(test, asked).order);
}

// Goes to the tests behind a count, a cause or a cell, and opens the first.
function listTests(narrowing) {
  const state = { ...readAddress(), ...NOT_NARROWED, ...narrowing, view: "tests" };
  go({ ...state, test: narrowedTests(state, chosenRuns(state))[0]?.name ?? "" });
  scrollTo(0, 0);
  byId(byId("detail").hidden ? "test-count" : "detail").focus({ preventScroll: true });
}

function testRow(test, runs, leadingRuns) {
  const { message } = worstFinding(test, leadingRuns);
  const toggle = element("button", { className: "link toggle", onclick: () => openTest(test) }, breakable(test.name));
  const cellOf = (run) => {
    const chip = statusChip(findingOf(test, run), "button");
    // The name opens the same test, so the keyboard need not stop at each run.
    if (findingOf(test, run)) Object.assign(chip, { tabIndex: -1, onclick: () => openTest(test, run) });
    return runCell(run, chip);
  };
  rowsByTest.set(test, element("tr", {},
    element("th", { scope: "row" }, toggle, message && element("small", {}, message.split("\n")[0])), runs.map(cellOf)));
  return rowsByTest.get(test);
}

function narrowerChip(field, state) {
  const value = field === "run" ? runWithKey(state.run)?.title : state[field];
  const onclick = () => {
    go({ [field]: "" });
    byId("test-count").focus();
  };
  return value && element("button", { className: "chip", title: "Remove this limit", onclick }, `${field}: ${value} \u00d7`);
}

function drawTests(state, runs) {
  const shown = narrowedTests(state, runs);
  const leadingRuns = runWithKey(state.run) ? [runWithKey(state.run)] : runs;
  const chips = NARROWERS.filter((field) => field !== "status").map((field) => narrowerChip(field, state));
  byId("narrowed").replaceChildren(...chips.filter(Boolean));
  byId("test-count").textContent = `${shown.length} of ${matchingTests({ filter: "" }, runs).length} tests`;
  rowsByTest.clear();
  fillSection("tests", ...runTable("Test, the worst first", runs, shown, (test) => testRow(test, runs, leadingRuns)));
}
