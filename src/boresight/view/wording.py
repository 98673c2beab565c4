"""Setting a reason, which is a clause, in a sentence."""


def sentence(reason: str) -> str:
    """A reason by itself. One that is a sentence already, as a user's bot may give, is kept.

    >>> sentence("the bank is too steep"), sentence("Dive!"), sentence("")
    ('The bank is too steep.', 'Dive!', '')
    """
    ended = not reason or reason.endswith((".", "!", "?"))
    return reason[:1].upper() + reason[1:] + "." * (not ended)


def verdict(answer: str, reason: str) -> str:
    """An answer with its reason.

    >>> verdict("No route", "the river is too deep")
    'No route: the river is too deep.'
    """
    return sentence(f"{answer}: {reason}")
