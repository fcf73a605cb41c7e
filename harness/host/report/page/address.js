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

const runWithKey = (key) => allRuns.find((run) => run.key === key);

function runsField(runs) {
  return runs.length === allRuns.length ? "" : runs.map((run) => run.key).join(",") || "none";
}

// A link from another report may name only runs that this one lacks, and then gets them all.
function chosenRuns(state) {
  const named = allRuns.filter((run) => state.runs.split(",").includes(run.key));
  return named.length || state.runs === "none" ? named : allRuns;
}
