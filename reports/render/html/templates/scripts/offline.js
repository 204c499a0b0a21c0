// In a file, the address after its # names the view and the filters, so Back and reloading work.
const COMMENTS_AT_ONCE = 50, CAUSES_AMONG = 5;

function searchTerms(typed) {
  const terms = [...typed.matchAll(/["“”]([^"“”]+)["“”]|([^\s"“”]+)/g)];
  return terms.map(([, phrase, word]) => (phrase ?? word).replace(/^[ .,;:!?]+|[ .,;:!?]+$/g, "")).filter((term) => term.trim());
}

function searchResult(typed, comments) {
  const terms = searchTerms(typed), patterns = terms.map(termPattern);
  const has = (comment) => patterns.every((pattern) => $(".text", comment).textContent.search(pattern) >= 0);
  return { label: filled(WORDS.search, typed), terms, comments: comments.flatMap((comment, at) => has(comment) ? [at] : []) };
}

// Keeps the comments, and lights the points, that every filter leaves.
function combine(results, comments) {
  const commentSets = results.map((result) => new Set(result.comments));
  const pointSets = results.filter(({ points }) => points).map(({ points }) => new Set(points));
  const needsPoint = results.some((result) => result.needsPoint);
  const isLeft = (point) => pointSets.every((points) => points.has(point));
  return comments.filter((comment, at) => {
    if (!commentSets.every((kept) => kept.has(at))) return false;
    comment.lit = [];
    for (const part of $$("[data-points]", comment)) {
      const lit = part.dataset.points.split(" ").map(Number).filter(isLeft);
      part.classList.toggle("off", !lit.length);
      comment.lit.push(...lit);
    }
    return !needsPoint || comment.lit.length;
  });
}

function drawChips(wanted, labels) {
  const chips = [...labels].map(([name, label]) => {
    const others = new URLSearchParams([...wanted].filter(([other]) => other !== name));
    const ariaLabel = filled(WORDS.removeFilter, label);
    return element("li", {}, element("a", { href: `#comments?${others}`, ariaLabel }, element("bdi", {}, label)));
  });
  const clear = element("li", { className: "clear" }, element("a", { href: "#comments" }, WORDS.clearAll));
  $("#chips").replaceChildren(...chips, ...(chips.length ? [clear] : []));
}

// Lists the largest causes that several of the found comments raise.
function drawCauses(wanted, stored, found) {
  const isOffered = wanted.size > 0 && !["cause", "search", "words"].some((name) => wanted.has(name));
  const causes = Object.entries(stored).filter(([filter]) => isOffered && filter.startsWith("cause="));
  const commentOf = new Map();
  for (const comment of isOffered ? found : []) {
    for (const point of comment.lit) commentOf.set(point, comment);
  }
  for (const card of $$("#among .card")) {
    const { kind } = card.dataset, ofKind = new Set(stored[`kind=${kind}`].points);
    const top = causes.map(([filter, { label, points }]) => {
      const making = points.filter((point) => ofKind.has(point) && commentOf.has(point));
      const href = `#comments?${new URLSearchParams({ ...Object.fromEntries(wanted), cause: filter.split("=")[1], kind })}`;
      return { label, href, count: new Set(making.map((point) => commentOf.get(point))).size };
    }).filter(({ count }) => count > 1).sort((one, other) => other.count - one.count).slice(0, CAUSES_AMONG);
    $("ul", card).replaceChildren(...top.map(({ label, href, count }) =>
      element("li", {}, element("a", { href }, element("bdi", {}, label), " ", element("b", {}, count)))));
    card.hidden = !top.length;
  }
}

// `forms` has a message for a few numbers, one of which takes the same plural as this one.
function counted(forms, number) {
  const plurals = new Intl.PluralRules(LANGUAGE);
  const alike = Object.keys(forms).findLast((other) => plurals.select(Number(other)) === plurals.select(number));
  return filled(forms[number] ?? forms[alike ?? 100], number.toLocaleString(LANGUAGE));
}

function showComments(wanted, stored, comments) {
  const results = new Map();
  for (const [name, value] of wanted) {
    const result = name === "search" ? searchResult(value, comments) : stored[`${name}=${value}`];
    if (result) results.set(name, result);
  }
  const found = combine([...results.values()], comments);
  const show = (most) => {
    $("#comment-list").replaceChildren(...found.slice(0, most));
    pickOut(found.slice(0, most), [...results.values()].flatMap(({ terms }) => terms), results.size > 0);
    $("#show-more").hidden = found.length <= most;
    $("#show-more").onclick = () => {
      show(2 * most);
      Object.assign(found[most], { tabIndex: -1 }).focus();
    };
  };
  beforePrinting(() => show(found.length));
  show(COMMENTS_AT_ONCE);

  for (const field of $$("#filters [name]")) field.value = wanted.get(field.name) ?? "";
  drawChips(wanted, new Map([...results].map(([name, { label }]) => [name, label])));
  drawCauses(wanted, stored, found);
  $("#comments h2").textContent = results.get("cause")?.label ?? WORDS.comments;
  $("#found").textContent = counted(WORDS.found, found.length);
  $("#none-found").hidden = found.length > 0;
}

function startFile(stored) {
  const comments = $$("#stored-comments > li");
  const address = () => {
    const [name, query] = location.hash.slice(1).split("?");
    return { view: $$(".view").find(({ id }) => id === (name || "overview")), wanted: new URLSearchParams(query) };
  };
  const follow = () => {
    const { view = $(".view:not(.away)"), wanted } = address();
    for (const other of $$(".view")) other.classList.toggle("away", other !== view);
    for (const tab of $$(".masthead nav a")) tab.ariaCurrent = tab.hash === `#${view.id}` ? "page" : null;
    if (view.id === "comments") showComments(wanted, stored, comments);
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
