// In a file, the address after its # names the view and the filters, so Back and reloading work.
const COMMENTS_AT_ONCE = 50;

function searchTerms(typed) {
  const terms = [...typed.matchAll(/["“”]([^"“”]+)["“”]|([^\s"“”]+)/g)];
  return terms.map(([, phrase, word]) => (phrase ?? word).replace(/^[ .,;:!?]+|[ .,;:!?]+$/g, "")).filter((term) => term.trim());
}

function searchResult(typed, comments) {
  const terms = searchTerms(typed), patterns = terms.map(termPattern);
  const has = (comment) => patterns.every((pattern) => $(".text", comment).textContent.search(pattern) >= 0);
  return { label: `Search: ${typed}`, terms, comments: comments.flatMap((comment, at) => has(comment) ? [at] : []) };
}

// Keeps the comments, and lights the points, that every filter leaves.
function combine(results, comments) {
  const commentSets = results.map((result) => new Set(result.comments));
  const pointSets = results.filter(({ points }) => points).map(({ points }) => new Set(points));
  const needsPoint = results.some((result) => result.needsPoint);
  const isLeft = (point) => pointSets.every((points) => points.has(Number(point)));
  return comments.filter((comment, at) => {
    if (!commentSets.every((kept) => kept.has(at))) return false;
    for (const part of $$("[data-points]", comment)) {
      part.classList.toggle("off", !part.dataset.points.split(" ").some(isLeft));
    }
    return !needsPoint || $(".tag:not(.off)", comment);
  });
}

function drawChips(wanted, labels) {
  const chips = [...labels].map(([name, label]) => {
    const others = new URLSearchParams([...wanted].filter(([other]) => other !== name));
    const ariaLabel = `${label}: remove this filter`;
    return element("li", {}, element("a", { href: `#comments?${others}`, ariaLabel }, element("bdi", {}, label)));
  });
  const clear = element("li", { className: "clear" }, element("a", { href: "#comments" }, "Clear all"));
  $("#chips").replaceChildren(...chips, ...(chips.length ? [clear] : []));
}

function showComments(wanted, stored) {
  const comments = $$("#comment-list > li"), results = new Map();
  for (const [name, value] of wanted) {
    const result = name === "search" ? searchResult(value, comments) : stored[`${name}=${value}`];
    if (result) results.set(name, result);
  }
  const found = combine([...results.values()], comments), kept = new Set(found);
  for (const comment of comments) comment.hidden = !kept.has(comment);
  const show = (most) => {
    for (const [at, comment] of found.entries()) comment.classList.toggle("later", at >= most);
    pickOut(found.slice(0, most), [...results.values()].flatMap(({ terms }) => terms), results.size > 0);
    $("#show-more").hidden = found.length <= most;
    $("#show-more").onclick = () => show(2 * most);
  };
  show(COMMENTS_AT_ONCE);

  for (const field of $$("#filters [name]")) field.value = wanted.get(field.name) ?? "";
  drawChips(wanted, new Map([...results].map(([name, { label }]) => [name, label])));
  $("#comments h2").textContent = results.get("cause")?.label ?? "Comments";
  $("#found").textContent = `${found.length.toLocaleString("en")} comment${found.length === 1 ? "" : "s"} that may be quoted`;
  $("#none-found").hidden = found.length > 0;
}

function startFile(stored) {
  const address = () => {
    const [name, query] = location.hash.slice(1).split("?");
    return { view: $$(".view").find(({ id }) => id === (name || "overview")), wanted: new URLSearchParams(query) };
  };
  const follow = () => {
    const { view = $(".view:not(.away)"), wanted } = address();
    for (const other of $$(".view")) other.classList.toggle("away", other !== view);
    for (const tab of $$(".masthead nav a")) tab.ariaCurrent = tab.hash === `#${view.id}` ? "page" : null;
    if (view.id === "comments") showComments(wanted, stored);
    return view;
  };
  addEventListener("hashchange", () => {
    const before = $(".view:not(.away)"), view = follow();
    if (view === before) return;
    $("h2", view).focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  $("#filters")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const { wanted } = address();
    for (const [name, value] of new FormData(event.target)) value.trim() ? wanted.set(name, value) : wanted.delete(name);
    location.hash = `comments?${wanted}`;
  });
  follow();
}

if ($("#filter-results")) startFile(JSON.parse($("#filter-results").textContent));
