// The list of tests, and all that is known of each.

let filtered = tests;
// What a click elsewhere on the page narrowed the list to.
let focused = null;

function focusOn(label, someTests) {
  focused = { label, tests: new Set(someTests) };
  byId("status").value = "";
  showTests();
  byId("tests").querySelector("tbody button")?.click();
  byId("tests").scrollIntoView();
  byId("focus").focus({ preventScroll: true });
}

function quirkLine(finding) {
  const isWebAddress = /^https?:\/\//i.test(finding.link ?? "");
  const link = isWebAddress ? element("a", { href: finding.link, rel: "noreferrer" }, finding.link) : finding.link;
  return element("p", {}, element("b", {}, "Quirk: "), `${finding.reason} `,
    element("span", { className: "quiet" }, finding.entry), " ", link);
}

function commandLine(command) {
  const code = element("code", {}, command);
  const copy = element("button", { className: "chip" }, "Copy");
  copy.onclick = async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  };
  return element("p", { className: "command" }, code, copy);
}

function findingPanel(test, run, finding) {
  return element("div", { className: `finding ${finding.status}` },
    element("h4", {}, statusChip(finding), " ", run.title,
      ["known", "flaky"].includes(finding.status) && element("span", { className: "quiet" }, ` (${finding.outcome})`)),
    finding.message && element("pre", {}, finding.message),
    finding.broken?.map(requirementLine),
    finding.reason && quirkLine(finding),
    [finding.secondTry, finding.hint].map((line) => line && element("p", {}, line)),
    finding.pictures && element("div", { className: "pictures" }, finding.pictures.map((picture) => figure(picture))),
    finding.calls && element("details", {}, element("summary", {}, "Calls"), element("pre", {}, finding.calls.join("\n"))),
    finding.details && element("details", {}, element("summary", {}, "Details"), element("pre", {}, finding.details)),
    !finding.isOfNoTest && commandLine(rerunCommand(run, test)));
}

function requirementLine(id) {
  const { text, strength, source, link } = requirementOf(id);
  return element("p", {}, element("b", {}, `${id} `), text,
    text && element("span", { className: "quiet" }, ` (${strength}; `,
      element("a", { href: link, rel: "noreferrer" }, source), ")"));
}

// Beside a failure, the runs that passed or skipped have nothing to add to their cells.
function detailRow(test) {
  const lastRankShown = test.rank < STATUS_ORDER.indexOf("passed") ? STATUS_ORDER.indexOf("known") : Infinity;
  // A failure names the requirement that it broke, and not all of its test's.
  const anyFailed = test.findings.some((finding) => finding?.broken);
  const panels = runs.map((run, runIndex) => ({ run, finding: test.findings[runIndex] }))
    .filter(({ finding }) => finding && finding.rank <= lastRankShown)
    .sort((a, b) => a.finding.rank - b.finding.rank)
    .map(({ run, finding }) => findingPanel(test, run, finding));
  return element("tr", { className: "detail" }, element("td", { colSpan: runs.length + 1 },
    element("div", {}, !anyFailed && test.requirements.map(requirementLine), panels)));
}

function testRow(test) {
  const worst = test.findings.find((finding) => finding?.rank === test.rank);
  const toggle = element("button", { className: "link toggle", ariaExpanded: "false" }, breakable(test.name));
  const row = element("tr", {},
    element("th", { scope: "row" }, toggle, worst.message && element("small", {}, worst.message.split("\n")[0])),
    runs.map((run, runIndex) => runCell(run, statusChip(test.findings[runIndex]))));
  toggle.onclick = () => {
    const isOpen = toggle.ariaExpanded === "true";
    toggle.ariaExpanded = String(!isOpen);
    if (isOpen) row.nextSibling.remove();
    else row.after(detailRow(test));
  };
  return row;
}

function showTests() {
  const status = byId("status").value;
  const onlyDiffering = byId("differ").checked;
  const shown = filtered.filter((test) => (!focused || focused.tests.has(test)) && (test.differs || !onlyDiffering) &&
    (!status || test.findings.some((finding) => finding?.status === status)));
  shown.sort((a, b) => a.rank - b.rank);
  byId("focus").hidden = !focused;
  byId("focus").textContent = focused ? `${focused.label} \u00d7` : "";
  byId("test-count").textContent = `${shown.length} of ${tests.length} tests`;
  fillSection("tests", ...runTable("Test, the worst first", shown, testRow, 50));
}
