// The parts that the views are made of. Text only ever becomes a text node, never markup.

const byId = (id) => document.getElementById(id);

// Children that are null, false or undefined are left out.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

function fillSection(id, ...children) {
  const nothing = element("p", { className: "quiet" }, "Nothing matches the filter and the chosen runs.");
  byId(id).querySelector(".content").replaceChildren(...(children.length ? children : [nothing]));
}

function fillSelect(id, everything, values) {
  byId(id).append(new Option(everything, ""), ...values.map((value) => new Option(value)));
}

// Lets a long name break after its dots and slashes, and not in the middle of a word.
function breakable(name) {
  return name.split(/(?<=[./])/).flatMap((part) => [part, element("wbr")]);
}

// The words are in a span, which a table of many runs has no room for.
function statusChip(finding, tag = "span") {
  if (!finding) return element("span", { className: "quiet", title: "not run" }, element("span", {}, "not run"));
  const words = finding.status === "unexpected" ? finding.outcome : finding.status;
  return element(tag, { className: `chip mark ${finding.status}`, title: words }, element("span", {}, words));
}

function copyButton(words, text) {
  const button = element("button", { className: "chip" }, words);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      prompt("Copy this:", text());
    }
  };
  return button;
}

// On a narrow window a row becomes a block, and each cell shows its run's title.
function runCell(run, ...children) {
  const cell = element("td", {}, ...children);
  if (allRuns.length > 1) cell.dataset.title = run.title;
  return cell;
}

// A column for each run. Rows are built when they are asked for, in bodies that the browser lays out only while they
// are in view, which keeps thousands of them quick.
function runTable(heading, runs, items, makeRow) {
  const ROWS_IN_A_BODY = 50;
  const MOST_WIDE_COLUMNS = 7;
  const head = element("tr", {}, element("th", { scope: "col" }, heading),
    runs.map((run) => element("th", { scope: "col" }, element("span", {}, run.title))));
  const table = element("table", { className: runs.length > MOST_WIDE_COLUMNS ? "runs dense" : "runs" },
    element("thead", {}, head));
  table.style.setProperty("--runs", runs.length);
  const more = element("button", { className: "more" });
  let shown = 0;
  const showUpTo = (count) => {
    for (; shown < Math.min(count, items.length); shown += ROWS_IN_A_BODY) {
      table.append(element("tbody", {}, items.slice(shown, shown + ROWS_IN_A_BODY).map(makeRow)));
    }
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  };
  more.onclick = () => {
    const firstNew = table.tBodies.length;
    showUpTo(shown + Math.max(shown, 100));
    table.tBodies[firstNew].querySelector("button").focus();
  };
  showUpTo(ROWS_IN_A_BODY);
  return items.length ? [table, more] : [];
}

const CAPTIONS = new Map([["difference", "difference: white texels are wrong, black ones right"]]);

function figure([role, place], ...caption) {
  const picture = place === null
    ? element("p", { className: "quiet" }, "Not in this report.")
    : element("img", { src: data.pictures[place], alt: role, loading: "lazy" });
  return element("figure", { className: role === "scene" ? "scene" : "texels" }, picture,
    element("figcaption", {}, caption.length ? caption : CAPTIONS.get(role) ?? role));
}

// A click shows all of `together` as large as the window allows.
function smallFigure(picture, together, ...caption) {
  const node = figure(picture, ...caption);
  const image = node.querySelector("img");
  const dialog = byId("enlarged");
  const enlarge = () => {
    dialog.replaceChildren(element("button", { className: "chip", onclick: () => dialog.close() }, "Close"),
      element("div", { className: "pictures" }, together.map((each) => figure(each))));
    dialog.showModal();
  };
  if (image) node.prepend(element("button", { className: "enlarge", title: "Enlarge", onclick: enlarge }, image));
  return node;
}
