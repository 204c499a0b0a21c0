// Students' words reach the page as text nodes only, never as markup.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const LONG_COMMENT = 450;
const WORDS = JSON.parse($("#script-words").textContent), LANGUAGE = document.documentElement.lang;
const filled = (message, value) => message.replace(/\{\w+\}/, () => value);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const printing = matchMedia("print");
function beforePrinting(prepare) {
  onbeforeprint = prepare;
  printing.onchange = () => printing.matches && prepare();
}

// Matches a term as views/search.py does: whole words, in any case and with any apostrophe.
function termPattern(term) {
  const words = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").trim().replace(/\s+/g, "\\s+");
  const pattern = words.replace(/['’‘ʼ`´]/g, "['’‘ʼ`´]");
  const letter = "(?![\\u3005\\u3041-\\u30ff\\u3400-\\u9fff])[\\p{L}\\p{N}_]";
  const edge = `(?:(?<!${letter})|(?!${letter}))`;
  return new RegExp(edge + pattern + edge, "giu");
}

function rangesOf(patterns, text) {
  const nodes = [], walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const locate = (offset, isEnd) => {
    for (const node of nodes) {
      if (offset < node.length + isEnd) return [node, offset];
      offset -= node.length;
    }
  };
  return patterns.flatMap((pattern) => [...text.textContent.matchAll(pattern)]).map((found) => {
    const range = new Range();
    range.setStart(...locate(found.index, false));
    range.setEnd(...locate(found.index + found[0].length, true));
    return range;
  });
}

// Picks out what each comment is listed for. The rest is its context, folded away if it is long.
function pickOut(comments, terms, isNarrowed) {
  const patterns = terms.map(termPattern), found = [];
  for (const comment of comments) {
    const text = $(".text", comment), ranges = rangesOf(patterns, text);
    const bears = (sentence) => ranges.length
      ? ranges.some((range) => range.intersectsNode(sentence))
      : $("mark:not(.off)", sentence);
    const sentences = [...text.children], bearing = isNarrowed ? sentences.filter(bears) : [];
    const context = sentences.filter((sentence) => bearing.length && !bearing.includes(sentence));
    for (const sentence of sentences) sentence.classList.toggle("context", context.includes(sentence));
    fold(comment, context.length > 0 && text.textContent.length > LONG_COMMENT);
    found.push(...ranges);
  }
  CSS.highlights?.set("found", found.reduce((all, range) => all.add(range), new Highlight()));
}

function fold(comment, isFolded) {
  comment.classList.toggle("folded", isFolded);
  $(".about button", comment)?.remove();
  if (!isFolded) return;
  const button = element("button", { ariaExpanded: "false" }, WORDS.wholeComment);
  button.onclick = () => { button.ariaExpanded = !comment.classList.toggle("folded"); };
  $("cite", comment).after(button);
}
