// The data that page_data.cpp wrote, and questions about it. Nothing here touches the page.
"use strict";

// From the worst to the least telling, as in digest.hpp.
const STATUSES = {
  unexpected: "a failure that no quirk table lists",
  flaky: "failed, then passed alone",
  fixed: "listed as failing, but passed",
  known: "a listed failure",
  passed: "",
  observed: "undefined behaviour, recorded",
  skipped: "not tested",
};
const STATUS_ORDER = Object.keys(STATUSES);
const NEW_STATUSES = ["unexpected", "flaky", "fixed"];

// As test names have them, and as GL does.
const TARGETS = new Map(Object.entries({
  "1d": "GL_TEXTURE_1D", "1darray": "GL_TEXTURE_1D_ARRAY", buffer: "GL_TEXTURE_BUFFER", "2d": "GL_TEXTURE_2D",
  rectangle: "GL_TEXTURE_RECTANGLE", "2darray": "GL_TEXTURE_2D_ARRAY",
  cubepx: "GL_TEXTURE_CUBE_MAP_POSITIVE_X", cubenx: "GL_TEXTURE_CUBE_MAP_NEGATIVE_X",
  cubepy: "GL_TEXTURE_CUBE_MAP_POSITIVE_Y", cubeny: "GL_TEXTURE_CUBE_MAP_NEGATIVE_Y",
  cubepz: "GL_TEXTURE_CUBE_MAP_POSITIVE_Z", cubenz: "GL_TEXTURE_CUBE_MAP_NEGATIVE_Z",
  "3d": "GL_TEXTURE_3D", renderbuffer: "GL_RENDERBUFFER",
}));
const FORMAT = /(?:^|_)(\w{4}_8888rev|srgb8_alpha8|rgb10_a2|depth\d+f?(?:_stencil8)?|(?:r|rg|rgba?)\d+(?:f|u?i|_snorm)?)(?=_|$)/;

const data = JSON.parse(document.getElementById("data").textContent);
const allRuns = data.runs.map((run, index) => ({ ...run, index }));
// A run's key stands for it in the address: the shortest of its names that no other run here has.
for (const run of allRuns) {
  run.key = run.names.find((name) => allRuns.every((other) => other === run || !other.names.includes(name))) ??
    `${run.names.at(-1)}_${run.index + 1}`;
}

for (const finding of data.findings) {
  finding.rank = STATUS_ORDER.indexOf(finding.status);
  // As group_results() has it: new failures by harm, fixes, known failures by harm, and the rest.
  finding.order = Math.max(finding.rank, 1) * 100 + (data.harms.indexOf(finding.harm) + 1) * 10 + finding.rank;
  finding.rules = [...new Set(finding.failures?.map(({ rule }) => rule).filter(Boolean))];
  // Two results differ if they have another status or cause, or observed different things. A skip is like no result.
  if (finding.status === "observed") finding.signature = finding.message;
  else if (finding.status !== "skipped") finding.signature = `${finding.status} ${finding.cause}`;
}

// A test has one finding for each run, or null where the run does not have it.
const tests = data.tests.map(([name, [family, behaviour, testCase, winsys, route], suite, requirements, ...places]) => {
  const format = FORMAT.exec(testCase)?.[1];
  // Elsewhere "buffer" is a buffer object.
  const isTarget = (word) => TARGETS.has(word) && (word !== "buffer" || format || suite === "texture");
  return {
    name, behaviour, winsys, route, suite, requirements, format,
    family: family.replace(/^(EglImage|External)/, ""),
    target: testCase.split("_").find(isTarget),
    isOfBuffers: suite === "buffer" || testCase.split("_").some((word) => word === "buffer" && !isTarget(word)),
    findings: places.map((place) => (place === null ? null : data.findings[place])),
  };
});
const testsByName = new Map(tests.map((test) => [test.name, test]));

const findingOf = (test, run) => test.findings[run.index];
const wasTested = (finding) => Boolean(finding) && finding.status !== "skipped";
const hasStatus = (finding, status) => (status === "new" ? NEW_STATUSES : [status]).includes(finding.status);

function requirementOf(id) {
  return Object.hasOwn(data.requirements, id) ? data.requirements[id] : {};
}

// A failure counts against the rules that it broke, and says nothing about its test's others.
function rulesOf(test, finding) {
  return finding?.rules.length ? finding.rules : test.requirements;
}

function testsOfHistory(title) {
  return new Set(Object.hasOwn(data.histories, title) ? data.histories[title].map((place) => tests[place]) : []);
}

function differs(test, runs) {
  return runs.some((run) => findingOf(test, run)?.signature !== findingOf(test, runs[0])?.signature);
}

// Each of the runs has the test.
function worstRun(test, runs) {
  return runs.reduce((worst, run) => (findingOf(test, run).order < findingOf(test, worst).order ? run : worst));
}

// Each item goes under each of the keys that `keysOf` gives for it.
function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

function sortedBy(items, numberOf) {
  return items.map((item) => [numberOf(item), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
}

// [status, count] for each status that occurs in one run, the worst first.
function countStatuses(someTests, run) {
  const counts = STATUS_ORDER.map(() => 0);
  for (const test of someTests) {
    const finding = findingOf(test, run);
    if (finding) counts[finding.rank]++;
  }
  return STATUS_ORDER.map((status, rank) => [status, counts[rank]]).filter(([, count]) => count > 0);
}

function rerunCommand(run, test) {
  const word = /^[\w./=:+-]+$/.test(test.name) ? test.name : `'${test.name.replaceAll("'", "'\\''")}'`;
  return (findingOf(test, run).rerun ?? run.rerun) + word;
}
