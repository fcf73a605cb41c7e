// The sections that sum tests up: suites, the texture grid, requirements and the scenarios' pictures.

function countsCell(label, someTests, run, runIndex) {
  const counts = countStatuses(someTests, runIndex).map(([status, count]) => element("button", {
    className: `chip mark ${status}`,
    title: `${count} ${status}`,
    ariaLabel: `${count} ${status}`,
    onclick: () => focusOn(`${label}: ${status} on ${run.title}`,
      someTests.filter((test) => test.findings[runIndex]?.status === status)),
  }, String(count)));
  return runCell(run, counts.length ? counts : statusChip(null));
}

function summaryRow(label, someTests, description) {
  const link = element("button", { className: "link", onclick: () => focusOn(label, someTests) }, label);
  return element("tr", {}, element("th", { scope: "row" }, link, description && element("small", {}, description)),
    runs.map((run, runIndex) => countsCell(label, someTests, run, runIndex)));
}

function shownGroups(someTests, keysOf) {
  const groups = [...groupTests(someTests, keysOf)];
  return byId("differ").checked ? groups.filter(([, group]) => group.some((test) => test.differs)) : groups;
}

function showSuites(someTests) {
  const groups = shownGroups(someTests, (test) => [test.suite]);
  fillSection("suites", ...runTable("Suite", groups, ([suite, group]) => summaryRow(suite, group), 50));
}

function showRequirements(someTests) {
  const groups = shownGroups(someTests, (test) => test.requirements)
    .map(([id, group]) => ({ id, group, rank: worstRank(group) }))
    .sort((a, b) => a.rank - b.rank || (a.id < b.id ? -1 : 1));
  const makeRow = ({ id, group }) => summaryRow(id, group, requirementOf(id).text);
  fillSection("requirements", ...runTable("Requirement, the worst first", groups, makeRow, 10));
}

function textureCell(label, cellTests, runIndex) {
  const counts = countStatuses(cellTests ?? [], runIndex);
  if (!counts.length) return element("td");
  const words = `${label}: ${counts.map(([status, count]) => `${count} ${status}`).join(", ")}`;
  // The list of tests offers the same to the keyboard, without 800 stops on the way.
  return element("td", { className: `mark ${counts[0][0]}`, title: words, ariaLabel: words,
    onclick: () => focusOn(label, cellTests) });
}

function textureGrid(run, runIndex, cells, targets, formats) {
  const heading = element("h3", {}, run.title);
  const wasTested = (test) => test.findings[runIndex] && test.findings[runIndex].status !== "skipped";
  if (![...cells.values()].some((cellTests) => cellTests.some(wasTested))) {
    return element("div", { className: "untested" }, heading,
      element("span", { className: "mark skipped" }, "none of these was tested"));
  }
  const head = element("tr", {}, element("td"),
    formats.map((format) => element("th", { scope: "col" }, element("span", {}, format))));
  const rows = targets.map((target) => element("tr", {}, element("th", { scope: "row" }, target),
    formats.map((format) => textureCell(`${target} ${format}`, cells.get(`${target} ${format}`), runIndex))));
  const table = element("table", { className: "grid" }, element("thead", {}, head), element("tbody", {}, rows));
  return element("div", { className: "device-grid" }, heading, element("div", { className: "frame" }, table));
}

function showTextures(someTests) {
  const isChosen = (id, value) => ["", value].includes(byId(id).value);
  const cells = new Map(shownGroups(someTests, ({ texture }) =>
    texture && isChosen("texture-behaviour", texture.behaviour) && isChosen("texture-winsys", texture.winsys)
      ? [`${texture.target} ${texture.format}`] : []));
  const textures = [...cells.values()].map(([test]) => test.texture);
  const targets = TEXTURE_TARGETS.filter((target) => textures.some((texture) => texture.target === target));
  const formats = [...new Set(textures.map((texture) => texture.format))]
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const grids = cells.size ? runs.map((run, runIndex) => textureGrid(run, runIndex, cells, targets, formats)) : [];
  fillSection("textures", ...grids);
}

function scenesOf(finding) {
  return finding?.pictures?.filter(([role, place]) => role === "scene" && place !== null) ?? [];
}

function showScenarios(someTests) {
  const shown = someTests.filter((test) => test.differs || !byId("differ").checked);
  const figures = shown.flatMap((test) => runs.flatMap((run, runIndex) =>
    scenesOf(test.findings[runIndex]).map((scene) => {
      const node = figure(scene, test.name);
      node.lastChild.replaceChildren(
        element("button", { className: "link", onclick: () => focusOn(test.name, [test]) }, breakable(test.name)),
        element("small", {}, runs.length > 1 && run.title), statusChip(test.findings[runIndex]));
      return node;
    })));
  fillSection("scenarios", ...(figures.length ? [element("div", { className: "pictures" }, figures)] : []));
}
