"""What a visitor's kernel does before it runs the notebook."""

from __future__ import annotations

import os
from typing import Any

import comm
import ipywidgets as w
from ipykernel.comm.comm import BaseComm
from ipykernel.kernelbase import Kernel
from ipywidgets.widgets.widget import _instances


class QuietComm(BaseComm):
    """A page asks for the state of every widget once it has loaded. Until then their thousands of
    messages would reach only the host, which has use for none but an `Output`'s."""

    has_a_page = False
    _is_for_the_host = False

    def publish_msg(self, msg_type: str, data: Any = None, *more: Any, **keys: Any) -> None:
        if msg_type == "comm_open":
            self.kernel = Kernel.instance()  # a widget never speaks through a comm without one
            model = (data or {}).get("state", {}).get("_model_name")
            self._is_for_the_host = model in (None, "OutputModel")
        if self.has_a_page or self._is_for_the_host:
            super().publish_msg(msg_type, data, *more, **keys)  # type: ignore[no-untyped-call]


def arrive(home: str) -> None:
    os.chdir(home)
    w.register_comm_target()  # ipywidgets may have been imported before there was a kernel
    comm.get_comm_manager().register_target("jupyter.widget.control", _greet_the_page)
    comm.create_comm = QuietComm
    for widget in list(_instances.values()):  # ipycanvas makes one on import, before any kernel
        widget.comm = None
        widget.open()


def _greet_the_page(channel: Any, message: Any) -> None:
    QuietComm.has_a_page = True
    w.Widget.handle_control_comm_opened(channel, message)
