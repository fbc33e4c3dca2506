"""The page's own words, which it needs before its Python has started."""

from ..core.language import LANGUAGES, catalogue, translatable

WORDS = {
    "loading": translatable("Setting up the table…"),
    "failed": translatable("The game could not go on. Reload the page, or tell its designer this:"),
    "fromDisk": translatable("This page must be opened from a web address, and not from a file."),
    "language": translatable("Language"),
    "move": translatable("Every legal move"),
    "play": translatable("Play"),
    "undo": translatable("Undo"),
    "large": translatable("Large board"),
    "small": translatable("Small board"),
    "zoomIn": translatable("Zoom in"),
    "zoomOut": translatable("Zoom out"),
    "rules": translatable("How to play"),
    "players": translatable("Players"),
    "playersHelp": translatable("Several people can play at this one screen."),
    "quick": translatable("Bots play quickly"),
    "new": translatable("New match"),
    "leave": translatable("This match has not been saved. Leave it for a new one?"),
    "sliders": translatable("Try other rules"),
    "simulating": translatable("Bots are playing these rules…"),
    "log": translatable("Log"),
    "ask": translatable("How was it?"),
    "rating": translatable("From 1, not for me, to 5, I would play again at once"),
    "comment": translatable("What did you like, and what was unclear or dull?"),
    "name": translatable("Your name, if you wish"),
    "save": translatable("Save the file to send back"),
    "private": translatable(
        "This page sends nothing. The file has the match, the time that each move took, these "
        "answers, and a random mark that tells your plays from other people's."
    ),
    "saved": translatable("It is in your downloads. Send it to the designer. Thank you!"),
}


def words_by_language() -> dict[str, dict[str, str]]:
    known = {code: {} if code == "en" else catalogue(code) for code in LANGUAGES}
    return {
        code: {key: known[code].get(text, text) for key, text in WORDS.items()} for code in known
    }
