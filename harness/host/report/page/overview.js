// The views that sum tests up: suites, requirements and the scenarios' pictures.

// `narrowing` is what leads to this row's tests, and `testsIn` gives those that count for one run.
function summaryRow(label, description, narrowing, runs, testsIn) {
  const countsCell = (run) => {
    const counts = countStatuses(testsIn(run), run).map(([status, count]) => element("button", {
      className: `chip mark ${status}`,
      title: `${count} ${status}`,
      ariaLabel: `${count} ${status}`,
      onclick: () => listTests({ ...narrowing, status, run: run.key }),
    }, String(count)));
    return runCell(run, counts.length ? counts : statusChip(null));
  };
  const link = element("button", { className: "link", onclick: () => listTests(narrowing) }, label);
  return element("tr", {}, element("th", { scope: "row" }, link, description && element("small", {}, description)),
    runs.map(countsCell));
}

function drawSuites(state, runs) {
  const groups = [...groupBy(matchingTests(state, runs), (test) => [test.suite])];
  const makeRow = ([suite, group]) => summaryRow(suite, "", { suite }, runs, () => group);
  fillSection("suites", ...runTable("Suite", runs, groups, makeRow));
}

function drawRequirements(state, runs) {
  const groups = groupBy(matchingTests(state, runs), (test) => {
    const ids = new Set();
    for (const run of runs) {
      if (findingOf(test, run)) for (const id of rulesOf(test, findingOf(test, run))) ids.add(id);
    }
    return ids;
  });
  const testsOf = (id, run) => groups.get(id).filter((test) => rulesOf(test, findingOf(test, run)).includes(id));
  const worstOrder = (id) => Math.min(...runs.map((run) =>
    testsOf(id, run).reduce((order, test) => Math.min(order, findingOf(test, run)?.order ?? order), Infinity)));
  const makeRow = (id) => summaryRow(id, requirementOf(id).text, { rule: id }, runs, (run) => testsOf(id, run));
  const ids = sortedBy([...groups.keys()].sort(), worstOrder);
  fillSection("requirements", ...runTable("Requirement, the worst first", runs, ids, makeRow));
}

function scenesOf(finding) {
  return finding?.pictures?.filter(([role, place]) => role === "scene" && place !== null) ?? [];
}

function drawScenarios(state, runs) {
  const figures = matchingTests(state, runs).flatMap((test) => runs.flatMap((run) =>
    scenesOf(findingOf(test, run)).map((scene) => smallFigure(scene, [scene],
      element("button", { className: "link", onclick: () => openTest(test, run) }, breakable(test.name)),
      element("small", {}, allRuns.length > 1 && run.title), statusChip(findingOf(test, run))))));
  fillSection("scenarios", ...(figures.length ? [element("div", { className: "pictures" }, figures)] : []));
}
