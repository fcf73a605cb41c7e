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
  test.searchText = [test.name, test.suite, ...test.glNames].join("\n");
}
for (const finding of data.findings) {
  // "crash or hang" would find each of the two for the other.
  const harm = finding.outcome === "fail" ? finding.harm : "";
  finding.searchText = [harm, finding.message, finding.reason].join("\n");
}
const ruleIds = Object.keys(data.requirements);
const ruleAreas = new Set(ruleIds.map((id) => id.toLowerCase().split("-")[0]));

// These words ask how a test ended, and are not looked for in any text.
const ENDINGS = [
  [/^crash(es|ed|ing)?$/, (finding) => finding.outcome === "crash"],
  [/^(hang(s|ing)?|hung|timeouts?)$/, (finding) => finding.outcome === "timeout"],
  [/^refusals?$/, (finding) => finding.harm === "refusal"],
  [/^fail(s|ed|ing|ures?)?$/, (finding) => Boolean(finding.harm)],
  [/^pass(es|ed|ing)?$/, (finding) => finding.outcome === "pass"],
  [/^skip(s|ped)?$/, (finding) => finding.status === "skipped"],
  [/^(new|unexpected|flaky|fixed|known|observed)$/, hasStatus],
];

// Whether a text has the pattern, beginning at a place that `mayStart` allows. The parts between the stars are looked
// for one by one, since a single expression with many stars could take hours.
function globTest(pattern, { mayStart = () => true, isWhole = false } = {}) {
  const sources = pattern.split("*").map((part) => part.replace(/[$()+.[\\\]^{|}]/g, "\\$&").replaceAll("?", "."));
  if (isWhole) sources[0] = `^${sources[0]}`;
  if (isWhole) sources[sources.length - 1] += "$";
  const parts = sources.map((source) => new RegExp(source, "gi"));
  return (text) => {
    let at = 0;
    return parts.every((part, index) => {
      for (part.lastIndex = at; ;) {
        const found = part.exec(text);
        if (!found) return false;
        at = found.index + found[0].length;
        if (index > 0 || mayStart(text, found.index)) return true;
        part.lastIndex = found.index + 1;
      }
    });
  };
}

// Also inside a name such as clEnqueueAcquireGLObjects.
function startsAWord(text, at) {
  return at === 0 || !/^[a-z]{2}|^[A-Z]{2}[^a-z]|^[A-Z][a-z]/.test(`${text.slice(at - 1, at + 2)} `);
}

// Each matcher takes a test and what one run found of it.

// GL_RGBA8 means that format: not GL_RGBA8I, nor each test of a rule that mentions it.
function glNameMatcher(name) {
  const whole = new RegExp(`\\b${name}\\b`, "i");
  const findings = new Set(data.findings.filter((finding) => whole.test(finding.message ?? "")));
  return (test, finding) => test.glNames.includes(name) || findings.has(finding);
}

function matcherOfRules(ids, isInText) {
  const rules = new Set(ids);
  const findings = new Set(data.findings.filter((finding) =>
    isInText(finding.searchText) || finding.rules.some((id) => rules.has(id))));
  return (test, finding) => findings.has(finding) || test.requirements.some((id) => rules.has(id));
}

// A whole id, where TEX-2 is TEX-02. A quirk entry's reason may cite it too.
function ruleIdMatcher(word) {
  const isMeant = globTest(word.replace(/-(\d)$/, "-0$1"), { isWhole: true });
  return matcherOfRules(ruleIds.filter(isMeant), (text) => text.match(/\b[A-Z]+-\d+\b/g)?.some(isMeant));
}

function proseMatcher(pattern) {
  const isIn = globTest(pattern, { mayStart: startsAWord });
  return matcherOfRules(ruleIds.filter((id) => isIn(`${id}\n${requirementOf(id).text ?? ""}`)), isIn);
}

function wordMatcher(word) {
  const ending = ENDINGS.find(([words]) => words.test(word))?.[1];
  if (ending) return (test, finding) => ending(finding, word);
  if (glNames.has(word)) return glNameMatcher(word);
  if (ruleAreas.has(/^(\w+)-[\d*?]+$/.exec(word)?.[1])) return ruleIdMatcher(word);
  // A pattern for whole names finds what it does in --filter.
  const isNamed = globTest(word, { isWhole: true });
  const named = new Set(/[./]/.test(word) ? tests.filter((test) => isNamed(test.name)) : []);
  if (named.size) return (test) => named.has(test);
  const isIn = globTest(word);
  const inName = new Set(tests.filter((test) => isIn(test.searchText)));
  const inProse = proseMatcher(word);
  return (test, finding) => inName.has(test) || inProse(test, finding);
}

// Spaces mean "and", commas "or", and a ! "not". Words that were copied from a message or a rule find it as they stand.
function filterMatcher(filter) {
  const text = filter.toLowerCase().trim().replace(/^(["'])(.*)\1$/, "$2");
  const choices = text.split(",").map((choice) => choice.split(/\s+/).filter((word) => word && word !== "!"));
  const excluded = choices.flat().filter((word) => word.startsWith("!")).map((word) => wordMatcher(word.slice(1)));
  const wanted = choices.map((words) => words.filter((word) => !word.startsWith("!")).map(wordMatcher))
    .filter((matchers) => matchers.length);
  if (/\s/.test(text) && wanted.length) wanted.push([proseMatcher(text)]);
  return (test, finding) => !excluded.some((matches) => matches(test, finding)) &&
    (!wanted.length || wanted.some((matchers) => matchers.every((matches) => matches(test, finding))));
}

// The tests that pass the toolbar's filter and its "Only rows that differ", each with the runs in which it passes them.
function matchingRuns({ filter, differ }, runs) {
  const matches = filterMatcher(filter);
  const compared = differ && runs.length > 1 ? tests.filter((test) => differs(test, runs)) : tests;
  const runsOf = (test) => runs.filter((run) => findingOf(test, run) && matches(test, findingOf(test, run)));
  return new Map(compared.map((test) => [test, runsOf(test)]).filter(([, found]) => found.length));
}

const matchingTests = (state, runs) => [...matchingRuns(state, runs).keys()];
