// All that is known of one test. It lies over the view, so opening it costs the same however long the list is.

let focusedBefore = null;
let openRow = null;

// `run` is the one to show first.
function openTest(test, run) {
  focusedBefore = document.activeElement;
  go({ test: test.name, lead: run?.key ?? "" });
  byId("detail").focus({ preventScroll: true });
}

function closeTest() {
  const next = openRow?.querySelector("button") ?? focusedBefore;
  go({ test: "", lead: "" });
  next?.focus({ preventScroll: true });
}

function quirkLine(finding) {
  const isWebAddress = /^https?:\/\//i.test(finding.link ?? "");
  const link = isWebAddress ? element("a", { href: finding.link, rel: "noreferrer" }, finding.link) : finding.link;
  return element("p", {}, element("b", {}, "Quirk: "), `${finding.reason} `,
    element("span", { className: "quiet" }, finding.entry), " ", link);
}

function ruleLine(id, start = "") {
  const { text, strength, source = "", link } = requirementOf(id);
  const [mark = "", notes] = / \[(A\d[^\]]*)\]/.exec(source) ?? [];
  return element("p", { className: "rule-line" }, element("b", {}, `${start}${id} `), text,
    text && element("span", { className: "quiet" }, ` (${strength}; `,
      element("a", { href: link, rel: "noreferrer" }, source.replace(mark, "")),
      notes && `; the specification is unclear here, and clgl's reading is under ${notes} in its docs/requirements.md`, ")"));
}

// The failures of one rule stand together, above it.
function failureLines({ failures }) {
  const hasNews = failures.some(({ isKnown }) => !isKnown);
  const inWords = ({ message, isKnown }) => (isKnown && hasNews ? `(known) ${message}` : message);
  return [...groupBy(failures, ({ rule }) => [rule])].flatMap(([rule, group]) => [
    element("pre", {}, group.map(inWords).join("\n")), rule && ruleLine(rule, "Breaks ")]);
}

function folded(title, text) {
  return text && element("details", {}, element("summary", {}, title), element("pre", {}, text));
}

function findingPanel(test, run) {
  const finding = findingOf(test, run);
  const command = rerunCommand(run, test);
  const how = finding.outcome === "fail" ? finding.harm : finding.harm && finding.status !== "unexpected" && finding.outcome;
  return element("div", { className: `finding ${finding.status}` },
    element("h3", {}, statusChip(finding), " ", run.title,
      how && element("span", { className: "quiet" }, ` (${how})`)),
    finding.failures ? failureLines(finding) : finding.message && element("pre", {}, finding.message),
    finding.reason && quirkLine(finding),
    [finding.secondTry, finding.hint].map((line) => line && element("p", {}, line)),
    finding.pictures &&
      element("div", { className: "pictures" }, finding.pictures.map((picture) => smallFigure(picture, finding.pictures))),
    folded("Calls", finding.calls?.join("\n")), folded("Details", finding.details),
    !finding.isOfNoTest &&
      element("p", { className: "command" }, element("code", {}, command), copyButton("Copy", () => command)));
}

function testDetail(test, state, runs) {
  const lead = runWithKey(state.lead || state.run);
  const shown = sortedBy(runs.filter((run) => findingOf(test, run)),
    (run) => (run === lead ? 0 : findingOf(test, run).order));
  // Under a failure they are folded away, so that none is taken for the broken one.
  const rules = element("details", { className: "rules", open: !shown.some((run) => findingOf(test, run).failures) },
    element("summary", {}, "The rules that this test is about"), test.requirements.map((id) => ruleLine(id)));
  return [test.requirements.length > 0 && rules, shown.map((run) => findingPanel(test, run)),
    !shown.length && element("p", {}, "None of the chosen runs has this test.")];
}

function drawDetail(state, runs) {
  const test = testsByName.get(state.test);
  openRow?.classList.remove("open");
  openRow = rowsByTest.get(test);
  openRow?.classList.add("open");
  byId("enlarged").close();
  byId("detail").hidden = !state.test;
  if (!state.test) return byId("detail").replaceChildren();
  byId("detail").replaceChildren(
    element("div", { className: "title" }, element("h2", {}, breakable(state.test)),
      copyButton("Copy link", () => location.href), element("button", { className: "chip close", onclick: closeTest }, "Close")),
    element("div", { className: "body" },
      test ? testDetail(test, state, runs) : element("p", {}, "This report has no test of that name.")));
  byId("detail").scrollTop = 0;
}
