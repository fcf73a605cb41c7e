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
const WINDOW_SYSTEMS = ["glx", "egl", "gles", "wgl", "cgl"];
const TEXTURE_TARGETS = ["1d", "1darray", "buffer", "2d", "rectangle", "2darray", "cubepx", "cubenx", "cubepy",
  "cubeny", "cubepz", "cubenz", "3d", "renderbuffer"];

const data = JSON.parse(document.getElementById("data").textContent);
const runs = data.runs;

for (const finding of data.findings) {
  finding.rank = STATUS_ORDER.indexOf(finding.status);
  finding.searchText = `${finding.message ?? ""}\n${finding.reason ?? ""}`.toLowerCase();
  // Two results differ if their cells would read differently, or if they observed different things.
  finding.signature = finding.status === "observed" ? finding.message : finding.status + finding.outcome;
}

// Where a test is in the texture grid, or null. The grid's cases are a target and a format.
function placeInGrid([family, behaviour, testCase, winsys]) {
  if (family !== "Texture" || !winsys) return null;
  const target = TEXTURE_TARGETS.find((each) => testCase.startsWith(`${each}_`));
  return target ? { behaviour, target, format: testCase.slice(target.length + 1), winsys } : null;
}

// A test has one finding for each run, or null where the run does not have it.
const tests = data.tests.map(([name, parts, suite, requirements, ...places]) => {
  const findings = places.map((place) => (place === null ? null : data.findings[place]));
  return {
    name, suite, requirements, findings,
    texture: placeInGrid(parts),
    searchText: [name, suite, ...requirements].join("\n").toLowerCase(),
    rank: Math.min(...findings.map((finding) => finding?.rank ?? STATUS_ORDER.length)),
    differs: findings.some((finding) => finding?.signature !== findings[0]?.signature),
  };
});

function requirementOf(id) {
  return Object.hasOwn(data.requirements, id) ? data.requirements[id] : {};
}

// Each word must be found, in the test's name, suite or requirements, or in what any run says of it.
function filterTests(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean).map((word) => word.split("*"));
  const holds = (text, parts) => {
    let at = 0;
    return parts.every((part) => {
      const found = text.indexOf(part, at);
      at = found + part.length;
      return found >= 0;
    });
  };
  return tests.filter((test) => words.every((parts) =>
    holds(test.searchText, parts) || test.findings.some((finding) => finding && holds(finding.searchText, parts))));
}

// A test goes under each of the keys that `keysOf` gives for it.
function groupTests(someTests, keysOf) {
  const groups = new Map();
  for (const test of someTests) {
    for (const key of keysOf(test)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(test);
    }
  }
  return groups;
}

// [status, count] for each status that occurs in one run, the worst first.
function countStatuses(someTests, runIndex) {
  const counts = STATUS_ORDER.map(() => 0);
  for (const test of someTests) {
    const finding = test.findings[runIndex];
    if (finding) counts[finding.rank]++;
  }
  return STATUS_ORDER.map((status, rank) => [status, counts[rank]]).filter(([, count]) => count > 0);
}

function worstRank(someTests) {
  return someTests.reduce((rank, test) => Math.min(rank, test.rank), STATUS_ORDER.length);
}

function rerunCommand(run, test) {
  const word = /^[\w./=:+-]+$/.test(test.name) ? test.name : `'${test.name.replaceAll("'", "'\\''")}'`;
  return run.rerun + word;
}
