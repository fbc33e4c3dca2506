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
    "sliders": translatable("Try other rules"),
    "simulating": translatable("Bots are playing these rules…"),
    "log": translatable("Log"),
    "ask": translatable("How was it? Send this match back"),
    "rating": translatable("From 1, not for me, to 5, I would play again at once"),
    "comment": translatable("What did you like, and what was unclear or dull?"),
    "name": translatable("Your name, if you wish"),
    "save": translatable("Save the file to send back"),
    "private": translatable(
        "This page sends nothing. The file has the match, the time that each move took, these "
        "answers, and a random mark that tells your plays from other people's."
    ),
    "share": translatable("Share it"),
    "copy": translatable("Copy it"),
    "saved": translatable(
        "Look for the file in your downloads, and send it to the designer. If it is not there, "
        "share it or copy it instead."
    ),
    "shared": translatable("It has gone to the app that you chose. Thank you!"),
    "copied": translatable("It is copied. Paste it into a message to the designer. Thank you!"),
    "byHand": translatable("This browser refused. Copy all of this text, and send it."),
    "earlier": translatable("Earlier matches"),
    "earlierPlay": translatable("{date}, at move {n}"),
    "remove": translatable("Remove"),
    "removing": translatable("Remove this match, and what you wrote about it?"),
    "newRules": translatable(
        "The designer has changed the rules. Your match is kept under Earlier matches, and you can "
        "still send it."
    ),
    "overtaken": translatable("This match has gone on in another tab."),
    "goOn": translatable("Go on here"),
    "unkept": translatable(
        "This browser cannot keep your matches. Send them back before you leave the page."
    ),
    "unstarted": translatable(
        "This page has not started. It needs JavaScript, and a host that sends .js files as "
        "text/javascript."
    ),
    "cover": translatable("Cover the screen"),
    "left": translatable("Look left"),
    "right": translatable("Look right"),
    "up": translatable("Look up"),
    "down": translatable("Look down"),
}


def words_by_language() -> dict[str, dict[str, str]]:
    known = {code: {} if code == "en" else catalogue(code) for code in LANGUAGES}
    return {
        code: {key: known[code].get(text, text) for key, text in WORDS.items()} for code in known
    }
