// Sets the controls up and draws the page.

function showAll() {
  filtered = filterTests(byId("filter").value);
  for (const show of [showSuites, showTextures, showRequirements, showScenarios, showTests]) show(filtered);
}

function setUpControls() {
  const textures = tests.map((test) => test.texture).filter(Boolean);
  const inUse = (key) => new Set(textures.map((texture) => texture[key]));
  fillSelect("texture-behaviour", "all", [...inUse("behaviour")]);
  fillSelect("texture-winsys", "all", WINDOW_SYSTEMS.filter(Set.prototype.has, inUse("winsys")));
  fillSelect("status", "any", STATUS_ORDER);
  byId("textures").hidden = !textures.length;
  byId("scenarios").hidden = !data.findings.some((finding) => scenesOf(finding).length);
  byId("differ-label").hidden = runs.length < 2;

  let typing;
  byId("filter").oninput = () => {
    clearTimeout(typing);
    focused = null;
    typing = setTimeout(showAll, 120);
  };
  byId("differ").onchange = showAll;
  byId("status").onchange = showTests;
  byId("texture-behaviour").onchange = byId("texture-winsys").onchange = () => showTextures(filtered);
  byId("focus").onclick = () => {
    focused = null;
    showTests();
  };
}

// A count or a cause on a device's card leads to its tests, whatever was filtered before.
function setUpCards() {
  for (const button of document.querySelectorAll(".card [data-status]")) {
    const runIndex = Number(button.closest(".card").dataset.run);
    const { status, group } = button.dataset;
    const isMeant = (finding) => finding?.status === status && (group === undefined || finding.group === group);
    button.onclick = () => {
      byId("filter").value = "";
      byId("differ").checked = false;
      showAll();
      focusOn(`${group ?? status} on ${runs[runIndex].title}`, tests.filter((test) => isMeant(test.findings[runIndex])));
    };
  }
}

function setUpGuides() {
  for (const section of document.querySelectorAll("#explorer section:not([hidden]), #benchmarks")) {
    document.querySelector("nav").append(element("a", { href: `#${section.id}` }, section.querySelector("h2").textContent));
  }
  for (const [status, meaning] of Object.entries(STATUSES)) {
    if (!data.findings.some((finding) => finding.status === status)) continue;
    byId("legend").append(element("div", {}, element("dt", { className: `chip mark ${status}` }, status),
      element("dd", {}, meaning)));
  }
}

setUpControls();
setUpCards();
setUpGuides();
showAll();
byId("explorer").hidden = false;
