"""Text from users' files may hold codes that a terminal would obey."""


def printable(text: object) -> str:
    """Line ends stay, other spaces become plain ones, and what cannot be seen is dropped."""
    return "".join(
        each if each.isprintable() or each == "\n" else " " * each.isspace() for each in str(text)
    )
