// A served page works without this script, which only adds comforts.
const POLL_MILLISECONDS = 700;
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function startList(list) {
  const pick = () => pickOut([...list.children], JSON.parse(list.dataset.terms), "narrowed" in list.dataset);
  pick();
  // Going Back would otherwise show the filters of the next page over the list of this one.
  addEventListener("pageshow", () => $("#filters").reset());
  // Printing cannot wait for a promise, and must have every row.
  beforePrinting(() => {
    if (!$("#every-comment")) return;
    const request = new XMLHttpRequest();
    request.open("GET", $("#every-comment").href, false);
    request.send();
    list.replaceChildren(...$("#comment-list", parse(request.responseText)).children);
    $(".more").remove();
    pick();
  });
}

function startDrop(form) {
  const input = $("[type=file]", form);
  $("button", form).hidden = true;
  input.onchange = () => input.files.length && form.requestSubmit();
  addEventListener("pageshow", () => form.reset());
  document.ondragover = (event) => {
    event.preventDefault();
    form.classList.add("over");
  };
  document.ondragleave = () => form.classList.remove("over");
  document.ondrop = (event) => {
    event.preventDefault();
    form.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.onchange();
  };
}

async function followProgress() {
  await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  const bar = $("[data-running] progress", parse(await (await fetch(location.href)).text()));
  if (!bar) return location.reload();
  $("progress").replaceWith(bar);
  followProgress();
}

if ($(".served #comment-list")) startList($("#comment-list"));
if ($("#drop")) startDrop($("#drop"));
if ($("[data-running]")) followProgress();
