// The list of tests.

// Those that have been built.
const rowsByTest = new Map();

// [test, the run that it is listed for], the worst first. With a run, the status, the rule and the cause are that
// run's. Otherwise they are those of any run that the filter finds.
function narrowedTests(state, runs) {
  const run = runWithKey(state.run);
  const ofHistory = testsOfHistory(state.history);
  const isMeant = (test, finding) => finding && (!state.status || hasStatus(finding, state.status)) &&
    (!state.cause || finding.group === state.cause) && (!state.rule || rulesOf(test, finding).includes(state.rule));
  const isInCell = (test) => isBehindCell(test, state.cell, run) && countsInGrid(test, state);
  const narrowed = [...matchingRuns(state, runs)].flatMap(([test, found]) => {
    const isLeftOut = (state.suite && test.suite !== state.suite) || (state.history && !ofHistory.has(test)) ||
      (state.cell && !isInCell(test));
    const meant = isLeftOut ? [] : (run ? [run] : found).filter((each) => isMeant(test, findingOf(test, each)));
    return meant.length ? [[test, worstRun(test, meant)]] : [];
  });
  return sortedBy(narrowed, ([test, lead]) => findingOf(test, lead).order);
}

// Keeps a link short: an open test shows the clicked run or the worst one first anyway.
function leadToName(test, lead, state) {
  const having = chosenRuns(state).filter((run) => findingOf(test, run));
  return runWithKey(state.run) || lead === worstRun(test, having) ? undefined : lead;
}

// Goes to the tests behind a count, a cause or a cell, and opens the first.
function listTests(narrowing) {
  const state = { ...readAddress(), ...NOT_NARROWED, ...narrowing, view: "tests" };
  const [test, lead] = narrowedTests(state, chosenRuns(state))[0] ?? [];
  go({ ...state, test: test?.name ?? "", lead: (test && leadToName(test, lead, state)?.key) ?? "" });
  scrollTo(0, 0);
  byId(byId("detail").hidden ? "test-count" : "detail").focus({ preventScroll: true });
}

function testRow(test, lead, runs) {
  const { message } = findingOf(test, lead);
  const onclick = () => openTest(test, leadToName(test, lead, readAddress()));
  const toggle = element("button", { className: "link toggle", onclick }, breakable(test.name));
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
  const chips = NARROWERS.filter((field) => field !== "status").map((field) => narrowerChip(field, state));
  byId("narrowed").replaceChildren(...chips.filter(Boolean));
  byId("test-count").textContent = `${shown.length} of ${matchingTests({ filter: "" }, runs).length} tests`;
  rowsByTest.clear();
  fillSection("tests", ...runTable("Test, the worst first", runs, shown, ([test, lead]) => testRow(test, lead, runs)));
}
