// The cloud is one stop for the tab key, and the arrow keys move within it.
function startCloud(buttons) {
  const choose = (chosen) => {
    for (const button of buttons) {
      button.tabIndex = button === chosen ? 0 : -1;
      button.ariaPressed = button === chosen;
    }
    for (const graph of $$(".graph")) graph.hidden = graph.dataset.word !== chosen.value;
  };
  const remember = (chosen) => {
    choose(chosen);
    history.replaceState({ word: chosen.value }, "");
  };
  for (const [at, button] of buttons.entries()) {
    button.onclick = () => {
      remember(button);
      $("#graphs").scrollIntoView({ block: "nearest" });
    };
    button.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = buttons.at((at + step) % buttons.length);
      next.focus();
      remember(next);
    };
  }
  choose(buttons.find(({ value }) => value === history.state?.word) ?? $("#cloud [aria-pressed=true]"));
}

if ($("#cloud")) startCloud($$("#cloud button"));
