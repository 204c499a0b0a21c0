"""The words of each kind of answer. `by_kind` picks among them."""
