// The parts that the sections are made of. Text only ever becomes a text node, never markup.

const byId = (id) => document.getElementById(id);

// Children that are null, false or undefined are left out.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function fillSection(id, ...children) {
  const nothing = element("p", { className: "quiet" }, "Nothing matches.");
  byId(id).querySelector(".content").replaceChildren(...(children.length ? children : [nothing]));
}

function fillSelect(id, everything, values) {
  byId(id).append(new Option(everything, ""), ...values.map((value) => new Option(value)));
}

// Lets a long name break after its dots and slashes, and not in the middle of a word.
function breakable(name) {
  return name.split(/(?<=[./])/).flatMap((part) => [part, element("wbr")]);
}

function statusChip(finding) {
  if (!finding) return element("span", { className: "quiet" }, "not run");
  const words = finding.status === "unexpected" ? finding.outcome : finding.status;
  return element("span", { className: `chip mark ${finding.status}` }, words);
}

// On a narrow window a row becomes a block, and each cell shows its run's title.
function runCell(run, ...children) {
  const cell = element("td", {}, ...children);
  if (runs.length > 1) cell.dataset.title = run.title;
  return cell;
}

// A column for each run. Only a page of rows is built at a time, which keeps thousands of them quick.
function runTable(heading, items, makeRow, pageSize) {
  const head = element("tr", {}, element("th", { scope: "col" }, heading),
    runs.map((run) => element("th", { scope: "col" }, run.title)));
  const body = element("tbody");
  const more = element("button", { className: "more" });
  let shown = 0;
  const showMore = (count) => {
    body.append(...items.slice(shown, shown + count).map(makeRow));
    shown += count;
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  };
  more.onclick = () => showMore(Math.max(shown, 100));
  showMore(pageSize);
  const table = element("table", { className: "runs" }, element("thead", {}, head), body);
  table.style.setProperty("--runs", runs.length);
  return items.length ? [element("div", { className: "frame" }, table), more] : [];
}

function figure([role, place], caption = role) {
  const picture = place === null
    ? element("p", { className: "quiet" }, "Not in this report.")
    : element("img", { src: data.pictures[place], alt: caption, loading: "lazy" });
  return element("figure", { className: role === "scene" ? "scene" : "texels" }, picture,
    element("figcaption", {}, caption));
}
