// What the tests say about sharing one kind of texture. Nothing here touches the page.

// From the worst. The keys are classes in report.css.
const SAFETIES = {
  wrong: "wrong data, format or size",
  crashes: "crashes or hangs",
  refused: "refused",
  mipmaps: "wrong with mipmaps",
  partly: "partly usable",
  limited: "safe, except in a use marked on the left",
  safe: "safe",
  untested: "not tested",
};

// The tests of these families have a target and a format.
const FORMAT_FAMILIES = ["Texture", "TextureSize", "Depth"];
// The tests of these have only a target, and count for each of its formats.
const USES = new Map([["MipLevel", "mipmaps"], ["TextureSize", "largest size"], ["PixelStore", "pixel store"],
  ["TextureTarget", "queries and updates"], ["DeprecatedCall", "queries and updates"]]);
const USES_BY_BEHAVIOUR = new Map([["TakesEachAccessFlag", "access flags"], ["IsCopiedToAnother", "copy and map"],
  ["IsCopiedThroughABuffer", "copy and map"], ["IsMapped", "copy and map"]]);
const USE_COLUMNS = [...new Set([...USES.values(), ...USES_BY_BEHAVIOUR.values()])];

function gridColumnOf({ family, behaviour, format }) {
  if (format) return FORMAT_FAMILIES.includes(family) ? format : undefined;
  if (behaviour === "OnlyOneIsShared") return "queries and updates";  // of a texture without mipmaps
  return USES.has(family) ? USES_BY_BEHAVIOUR.get(behaviour) ?? USES.get(family) : undefined;
}

for (const test of tests) test.column = test.target && gridColumnOf(test);

// The rows for which a test counts. Mipmaps are tried on one face of a cube, which stands for all six.
function gridRowsOf({ target, column }) {
  if (!column) return [];
  const standsForAll = column === "mipmaps" && target.startsWith("cube");
  return standsForAll ? [...TARGETS.keys()].filter((each) => each.startsWith("cube")) : [target];
}

function countsInGrid(test, { winsys, behaviour }) {
  return test.column && ["", test.winsys].includes(winsys) && (!test.format || ["", test.behaviour].includes(behaviour));
}

// Of some tests by themselves.
function safetyOf(someTests, run) {
  const findings = someTests.map((test) => findingOf(test, run)).filter(wasTested);
  const has = (harm) => findings.some((finding) => finding.harm === harm);
  if (has("wrong data")) return "wrong";
  if (has("crash or hang")) return "crashes";
  if (has("wrong answer")) return "wrong";
  if (!findings.length) return "untested";
  if (findings.every((finding) => finding.harm === "refusal")) return "refused";
  return findings.some((finding) => finding.harm) ? "partly" : "safe";
}

// `uses` has the safety of each use of the target.
function safetyOfFormat(own, uses) {
  if (own !== "safe" && own !== "partly") return own;
  if (["wrong", "crashes"].includes(uses.get("mipmaps"))) return "mipmaps";
  return own === "safe" && [...uses.values()].some((use) => use !== "safe" && use !== "untested") ? "limited" : own;
}

// Whether a click on a cell lists the test. For a format, that takes in the failed uses that the cell's sign tells of.
function isBehindCell(test, cell, run) {
  const [route, target, ...words] = cell.split(" ");
  const column = words.join(" ");
  if (test.route !== route || !gridRowsOf(test).includes(target)) return false;
  return test.column === column ||
    (!USE_COLUMNS.includes(column) && !test.format && Boolean(run && findingOf(test, run)?.harm));
}

// Harm that no cell shows, such as what depends on threads or on the order of calls. Any test with GL may show some,
// unless it is one of buffer objects.
function isBesideTheGrid(test, finding) {
  return !test.column && Boolean(test.winsys) && !test.isOfBuffers &&
    ["wrong data", "crash or hang"].includes(finding?.harm);
}
