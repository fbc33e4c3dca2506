"""The line that tells a person what is wanted of them."""

from __future__ import annotations

from ..core.language import tr
from .selection import Selection
from .session import Session
from .view import View


def prompt_for(session: Session, view: View, selection: Selection) -> str:
    return session.names.told(_with_numbers(session, view, selection))


def hand_over_label(session: Session) -> str:
    """Of the button that passes the screen. It is empty while there is none."""
    seat = session.screen.next_holder
    if seat is None:
        return ""
    if session.screen.unread:
        return tr("Cover the screen")
    return tr("I am {who}", who=session.names.of(seat))


def _with_numbers(session: Session, view: View, selection: Selection) -> str:
    seat = view.player
    if seat is None:
        return tr("Game over: {result}.", result=view.status)
    if unread := session.screen.unread:
        return tr("For seat {seat} only. {what}", seat=view.seat, what=" ".join(map(str, unread)))
    if session.screen.passing_to is not None:
        return tr("Pass the screen to seat {seat}", seat=seat)
    if session.transport.replying or session.transport.hurrying:
        return tr("Seat {seat} is playing…", seat=seat)
    if session.advice.thinking:
        return tr("A bot is thinking…")
    if not selection.scene.targets:
        return tr("Seat {seat}'s moves are secret. Step on, or reveal all under Match.", seat=seat)
    if selection.clicks:
        return tr("Click a lit target" if selection.onward() else "Choose:")
    caption = selection.scene.caption or tr("choose a move")
    if seat == session.names.you:
        return tr("Your turn: {what}", what=caption)
    if seat not in session.people:
        return tr("Seat {seat} is a bot. To play for it, {what}", seat=seat, what=caption)
    return tr("Seat {seat}: {what}", seat=seat, what=caption)
