// Which tests the words in the filter's box find.

function glFormatName(format) {
  if (format.endsWith("_8888rev")) return [`gl_${format.slice(0, 4)}`, "gl_unsigned_int_8_8_8_8_rev"];
  return [`gl_${format.replace(/^depth(\d+f?)$/, "depth_component$1")}`];
}

function glTargetNames({ target, suite }) {
  const name = TARGETS.get(target).toLowerCase();
  if (suite === "multisample") return [name.replace("_2d", "_2d_multisample")];
  return target.startsWith("cube") ? [name, "gl_texture_cube_map"] : [name];
}

const glNames = new Set();
for (const test of tests) {
  test.glNames = [...(test.format ? glFormatName(test.format) : []), ...(test.target ? glTargetNames(test) : [])];
  for (const name of test.glNames) glNames.add(name);
  test.searchText = [test.name, test.suite, ...test.glNames].join("\n").toLowerCase();
}
for (const finding of data.findings) {
  const outcome = finding.outcome === "timeout" ? "timeout hang" : finding.outcome;
  // "crash or hang" would find each of the two for the other.
  const harm = finding.harm && finding.outcome === "fail" ? finding.harm : "";
  finding.searchText = [finding.status, outcome, harm, finding.message, finding.reason].join("\n").toLowerCase();
}
const ruleTexts = Object.entries(data.requirements).map(([id, { text }]) => [id, `${id}\n${text ?? ""}`.toLowerCase()]);

function holdsParts(text, parts) {
  let at = 0;
  return parts.every((part) => {
    const found = text.indexOf(part, at);
    at = found + part.length;
    return found >= 0;
  });
}

// GL_RGBA8 means that format: not GL_RGBA8I, nor each test of a rule that mentions it.
function glNameMatcher(name, runs) {
  const whole = new RegExp(`\\b${name}\\b`);
  const findings = new Set(data.findings.filter((finding) => whole.test(finding.message?.toLowerCase() ?? "")));
  return (test) => test.glNames.includes(name) || runs.some((run) => findings.has(findingOf(test, run)));
}

function wordMatcher(word, runs) {
  if (glNames.has(word)) return glNameMatcher(word, runs);
  const parts = word.split("*");
  const rules = new Set(ruleTexts.filter(([, text]) => holdsParts(text, parts)).map(([id]) => id));
  const findings = new Set(data.findings.filter((finding) =>
    holdsParts(finding.searchText, parts) || finding.rules.some((id) => rules.has(id))));
  return (test) => holdsParts(test.searchText, parts) || test.requirements.some((id) => rules.has(id)) ||
    runs.some((run) => findings.has(findingOf(test, run)));
}

// The tests that a chosen run has, and that pass the toolbar's filter and its "Only rows that differ".
function matchingTests({ filter, differ }, runs) {
  const matchers = filter.toLowerCase().split(/\s+/).filter(Boolean).map((word) => wordMatcher(word, runs));
  if (differ && runs.length > 1) matchers.push((test) => differs(test, runs));
  return tests.filter((test) => runs.some((run) => findingOf(test, run)) && matchers.every((matches) => matches(test)));
}
