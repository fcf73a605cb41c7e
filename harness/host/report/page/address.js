// All that the reader has chosen is in the address, after the #. A control changes the address, and the page is drawn
// from that alone, so a link, Back and a reload need no code of their own.

// What a click on a count, a cause or a cell narrows the list of tests to.
const NARROWERS = ["run", "status", "suite", "rule", "cause", "history", "cell"];
const FIELDS = ["view", "runs", "filter", "differ", "behaviour", "winsys", ...NARROWERS, "test", "lead"];
const NOT_NARROWED = Object.fromEntries([...NARROWERS, "test", "lead"].map((field) => [field, ""]));

// Each field is a string, empty where the address does not have it.
function readAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, parameters.get(field) ?? ""]));
}

function addressWith(changes) {
  const fields = Object.entries({ ...readAddress(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields)}`.replaceAll("%2F", "/").replaceAll("%2C", ",");
}

// With `inPlace`, Back does not stop at the address that is left.
function go(changes, { inPlace = false } = {}) {
  const address = addressWith(changes);
  if (address !== (location.hash || "#")) history[inPlace ? "replaceState" : "pushState"](null, "", address);
  draw();
}

const runsCalled = (name) => allRuns.filter((run) => run.key === name || run.names.includes(name));

// A name that was typed, or that comes from another report, may also be a device's id or the start of a run's name.
function runsMeantBy(written) {
  const name = written.toLowerCase().replace(/[^a-z0-9_]+/g, "-").replace(/^-|-$/g, "");
  if (!name || runsCalled(name).length) return runsCalled(name);
  return allRuns.filter((run) => run.device === name || run.names[0].startsWith(`${name}-`));
}

function runWithKey(key) {
  const meant = runsMeantBy(key);
  return meant.length === 1 ? meant[0] : undefined;
}

const namedRuns = (state) => (state.runs === "none" ? [] : state.runs.split(",").filter((name) => name.trim()));

function runsField(runs) {
  return runs.length === allRuns.length ? "" : runs.map((run) => run.key).join(",") || "none";
}

// A link from another report may name only runs that this one lacks, and then gets them all.
function chosenRuns(state) {
  const named = new Set(namedRuns(state).flatMap(runsMeantBy));
  return named.size || state.runs === "none" ? allRuns.filter((run) => named.has(run)) : allRuns;
}

// A sentence for each thing that the address asks for and does not get.
function addressProblems(state, runs) {
  const problems = [...new Set([...namedRuns(state), state.run, state.lead])].filter(Boolean).flatMap((name) => {
    const meant = runsMeantBy(name);
    if (!meant.length) return [`The address names the run "${name}", which this report does not have.`];
    if (meant.length === 1 && runsCalled(name).length) return [];
    return [`In the address, "${name}" is taken to mean ${meant.map((run) => run.title).join("; ")}.`];
  });
  if (namedRuns(state).length && !namedRuns(state).flatMap(runsMeantBy).length) problems.push("All runs are shown instead.");
  if (state.differ && runs.length === 1) {
    problems.push(`"Only rows that differ" needs two runs and has only ${runs[0].title}, so it hides nothing.`);
  }
  return problems;
}
