"""What `[llm]` adds to an import, apart from the model's own time: its stand-in answers at once."""

from collections.abc import Iterator
from contextlib import closing

from benchmarks.commands import backrow
from benchmarks.inputs import Inputs
from benchmarks.surveys import RESPONSES
from store.database import Store
from store.reading.proposals import count_unassigned
from tests.standins.llm import completion, fake_llm, mentions, reading, sentences_in


def llm(inputs: Inputs) -> Iterator[str]:
    for size in inputs.sizes(RESPONSES):
        arguments = "import", inputs.survey_file(size), "--course", "C"
        yield f"import of {size:,} responses: {backrow(inputs.fresh_home('llm'), *arguments)}"
        home = inputs.fresh_home("llm")
        with fake_llm() as endpoint:
            endpoint.answer = _assign_every_other_sentence
            config = f'[llm]\nurl = "{endpoint.url}"\nmodel = "stand-in"\ndaily_tokens = {10**9}'
            (home / "config.toml").write_text(config)
            run = backrow(home, *arguments)
        with closing(Store(home)) as store:
            assert not count_unassigned(store), "The stand-in's reading was not finished."
        yield f"the same with [llm]: {run}, requests {len(endpoint.requests)}"


def _assign_every_other_sentence(request):
    problems, numbers = reading(request)["problems"], list(sentences_in(request))[::2]
    for at, problem in enumerate(problems):
        problem["mentions"] = mentions(*numbers[at :: len(problems)])
    return completion({"problems": problems})
