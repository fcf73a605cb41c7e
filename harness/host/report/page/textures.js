// The grid of texture targets by formats, for each run and route.

const ROUTES = new Map([["gl_sharing", ""], ["egl_image", ", through EGL images"], ["external", ", through external memory"]]);
const gridTests = tests.filter((test) => test.column);

function cellsOf(someTests) {
  return groupBy(someTests, (test) => gridRowsOf(test).map((target) => `${test.route} ${target} ${test.column}`));
}

function gridRow(run, route, target, columns, { cells, shown }) {
  const safetyAt = (column) => safetyOf(cells.get(`${route} ${target} ${column}`) ?? [], run);
  const uses = new Map(USE_COLUMNS.map((column) => [column, safetyAt(column)]));
  const cellAt = (column) => {
    const cell = `${route} ${target} ${column}`;
    if (!shown.has(cell)) return element("td");
    const safety = uses.get(column) ?? safetyOfFormat(safetyAt(column), uses);
    const words = `${target} ${column}: ${SAFETIES[safety]}`;
    // The list of tests offers the same to the keyboard, without 800 stops on the way.
    return element("td", { className: `mark ${safety}`, title: words, ariaLabel: words,
      onclick: () => listTests({ cell, run: run.key, filter: "", differ: "" }) });
  };
  return element("tr", {}, element("th", { scope: "row", title: TARGETS.get(target) }, target),
    columns.map((column) => (column ? cellAt(column) : element("td"))));
}

// The causes behind a grid's signs, and those that it has no cell for.
function gridCauses(run, route, shown) {
  const isShown = (test) => gridRowsOf(test).some((target) => shown.has(`${route} ${target} ${test.column}`));
  const failed = tests.filter((test) => test.route === route && findingOf(test, run)?.harm &&
    (isShown(test) || isBesideTheGrid(test, findingOf(test, run))));
  const groups = groupBy(sortedBy(failed, (test) => findingOf(test, run).order), (test) => [findingOf(test, run).group]);
  const items = [...groups].map(([cause, group]) => {
    const targets = [...new Set(group.flatMap(gridRowsOf))];
    const where = targets.length > 4 ? `${targets.length} targets` : targets.join(", ") || "not in the grid";
    return element("li", {}, element("button", { onclick: () => listTests({ cause, run: run.key, filter: "", differ: "" }) },
      element("span", {}, element("i", {}, `${findingOf(group[0], run).harm}, ${where}`), " ",
        cause.replace(/^(fail|crash|timeout): /, ""))));
  });
  return element("div", { className: "causes" }, element("ul", {}, items));
}

function gridTable(run, route, onRoute, grid) {
  const inUse = new Set(onRoute.map((test) => test.column));
  const uses = USE_COLUMNS.filter((column) => inUse.has(column));
  const formats = [...inUse].filter((column) => !USE_COLUMNS.includes(column))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const columns = uses.length ? [...uses, "", ...formats] : formats;
  const targets = new Set(onRoute.flatMap(gridRowsOf));
  const head = element("tr", {}, element("td"),
    columns.map((column) => (column ? element("th", { scope: "col" }, element("span", {}, column)) : element("td"))));
  const rows = [...TARGETS.keys()].filter((target) => targets.has(target))
    .map((target) => gridRow(run, route, target, columns, grid));
  return element("table", { className: "grid" }, element("thead", {}, head), element("tbody", {}, rows));
}

function textureGrid(run, route, onRoute, grid) {
  const caveats = run.isWhole ? run.caveats
    : [...run.caveats, "This is not a whole run: the signs and causes tell only of the tests that ran."];
  const hasCells = onRoute.some((test) => wasTested(findingOf(test, run)));
  return element("div", { className: "device-grid" }, element("h3", {}, run.title + ROUTES.get(route)),
    caveats.map((caveat) => element("p", { className: "caveat" }, caveat)),
    element("div", { className: "frame" }, hasCells && gridTable(run, route, onRoute, grid),
      gridCauses(run, route, grid.shown)));
}

// The filter chooses cells. It takes no test out of one, since that could turn it green.
function drawTextures(state, runs) {
  const isChosen = (test) => countsInGrid(test, state);
  const found = matchingRuns(state, runs);
  const matching = [...found.keys()].filter(isChosen);
  const grid = { cells: cellsOf(gridTests.filter(isChosen)), shown: cellsOf(matching) };
  const byRoute = groupBy(matching, (test) => [test.route]);
  const routesOf = (run) => [...ROUTES.keys()].filter((route) =>
    byRoute.get(route)?.some((test) => wasTested(findingOf(test, run))) ||
    [...found].some(([test, where]) => test.route === route && isBesideTheGrid(test, findingOf(test, run)) && where.includes(run)));
  const grids = runs.flatMap((run) => routesOf(run).map((route) => textureGrid(run, route, byRoute.get(route) ?? [], grid)));
  const untested = runs.filter((run) => !routesOf(run).length).map((run) => run.title);
  if (matching.length && untested.length) {
    grids.push(element("p", { className: "caveat" }, `None of these was tested on ${untested.join("; ")}.`));
  }
  fillSection("textures", ...grids);
}
