// Students' words reach the page as text nodes only, never as markup.
const $ = (selector, within = document) => within.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const sentences = data.sentences.map(([text, sentiment, act, topics, source, times]) => (
  { text, sentiment, act, topics, source, times, lower: text.toLowerCase() }
));
const rowsOf = new Map(data.rows);
const linksOf = new Map(data.links.map(([word, ...links]) => [word, links]));
const FIRST_ROWS = 10, MORE_ROWS = 100;

const total = (found) => found.reduce((sum, { times }) => sum + times, 0);
const counted = (found) => `${total(found).toLocaleString("en")} sentence${total(found) === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function tableRow({ text, sentiment, act, topics, source, times }) {
  const repeats = times > 1 ? [" ", element("small", "", `×${times}`)] : [];
  return element("tr", "",
    element("td", `word ${sentiment}`, sentiment),
    element("td", "", element("bdi", "", text), ...repeats),
    element("td", "note", [topics, act, source].filter(Boolean).join(" · ")));
}

// Only a page of rows is in the document, however many match.
function list(panel, found, description) {
  const body = $("tbody", panel), more = $(".more", panel), status = $("[role=status]", panel);
  const add = (number) => {
    body.append(...found.slice(body.rows.length, body.rows.length + number).map(tableRow));
    more.hidden = body.rows.length === found.length;
    const shown = more.hidden ? "" : ` showing ${total(found.slice(0, body.rows.length)).toLocaleString("en")}`;
    status.replaceChildren(`${counted(found)} ${description}`, element("small", "", shown));
  };
  body.replaceChildren();
  more.onclick = () => add(MORE_ROWS);
  add(FIRST_ROWS);
}

function search() {
  const words = $("#search").value.toLowerCase().split(/\s+/);
  const filters = [...document.querySelectorAll("search select")]
    .filter(({ value }) => value).map(({ name, value }) => [name, value]);
  const found = sentences.filter((sentence) =>
    words.every((word) => sentence.lower.includes(word)) &&
    filters.every(([field, value]) => sentence[field].includes(value)));
  list($("#sentences"), found, found.length < sentences.length ? "found" : "in all");
}

function press(chosen, group) {
  for (const button of group.querySelectorAll("button")) button.ariaPressed = button === chosen;
}

function graphButton(className, text, words, top) {
  const [first, ...others] = words.map((word) => rowsOf.get(word));
  const also = others.map((rows) => new Set(rows));
  const found = first.filter((row) => also.every((rows) => rows.has(row))).map((row) => sentences[row]);
  const description = `with ${words.map((word) => `“${word}”`).join(" and ")}`;
  const button = element("button", className,
    element("b", "", total(found).toLocaleString("en")), element("span", "", text));
  button.ariaLabel = `${counted(found)} ${description}`;
  button.style.top = `${top}%`;
  button.onclick = () => {
    press(button, $("#graph"));
    list($("#chosen"), found, description);
  };
  return button;
}

function drawGraph(word) {
  const [companions, synonyms] = linksOf.get(word), others = [...companions, ...synonyms];
  const svg = $("#graph svg"), centre = graphButton("centre", word, [word], 50);
  svg.replaceChildren();
  const edges = others.map((other, at) => {
    const isSynonym = at >= companions.length, top = (100 * (at + 0.5)) / others.length;
    const line = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    line.setAttribute("d", `M18 50C42 50 32 ${top} 52 ${top}H70`);
    line.classList.toggle("synonym", isSynonym);
    return graphButton("edge", other, isSynonym ? [other] : [word, other], top);
  });
  $("#graph").replaceChildren(svg, centre, ...edges);
  centre.click();
}

// The cloud is one stop for the tab key, and the arrow keys move within it.
function startCloud(cloud) {
  const buttons = [...cloud.children];
  const choose = (chosen) => {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
    press(chosen, cloud);
    drawGraph(chosen.value);
  };
  for (const [at, button] of buttons.entries()) {
    button.onclick = () => {
      choose(button);
      $("#graph").scrollIntoView({ block: "nearest" });
    };
    button.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = buttons.at((at + step) % buttons.length);
      next.focus();
      choose(next);
    };
  }
  choose(buttons.find(({ value }) => value === data.links[0][0]));
}

$("search").oninput = search;
search();
if (linksOf.size) startCloud($("#cloud"));
