"""A student's progress, with one button to download their work and one to upload it."""

import base64
import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets

from gamekit.core.errors import GameError
from gamekit.display import as_html, as_text

FILE_NAME = "my-gamekit-work.zip"

# An output can be drawn again later, so each download runs once only.
_DOWNLOAD = """if (!window["{once}"]) {{
  window["{once}"] = true;
  const bytes = Uint8Array.from(atob("{data}"), (c) => c.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], {{ type: "application/zip" }}));
  Object.assign(document.createElement("a"), {{ href, download: "{name}" }}).click();
}}"""


class BackupButtons(ipywidgets.VBox):
    """`standing` gives blocks to show, `pack` a zip file's bytes, and `unpack` takes them back."""

    def __init__(
        self,
        standing: Callable[[], Any],
        pack: Callable[[], bytes],
        unpack: Callable[[bytes], list[str]],
    ) -> None:
        self._standing, self._pack, self._unpack = standing, pack, unpack
        wide = {"width": "auto"}
        self.download = ipywidgets.Button(description="Download all my work", layout=wide)
        self.upload = ipywidgets.FileUpload(
            description="Upload it again", accept=".zip", icon="", layout=wide
        )
        self.message, self._table = ipywidgets.HTML(), ipywidgets.HTML(as_html(standing()))
        self._script = ipywidgets.Output()
        self.download.on_click(lambda _: self._do(self._download))
        self.upload.observe(lambda change: self._do(self._receive) if change.new else None, "value")
        buttons = ipywidgets.HBox([self.download, self.upload])
        super().__init__([buttons, self.message, self._table, self._script])
        self.add_class("gk-desk")

    def _do(self, action: Callable[[], list[str]]) -> None:
        try:
            lines = action()
        except (GameError, OSError) as error:
            lines = [str(error)]
        self.message.value, self._table.value = as_html(lines), as_html(self._standing())

    def _download(self) -> list[str]:
        data = base64.b64encode(self._pack()).decode()
        script = _DOWNLOAD.format(once=f"gk-{secrets.token_hex(8)}", data=data, name=FILE_NAME)
        bundle = {"application/javascript": script}
        self._script.outputs = ({"output_type": "display_data", "data": bundle, "metadata": {}},)
        return [f"Look for {FILE_NAME} in your downloads. It holds your lessons as last saved."]

    def _receive(self) -> list[str]:
        content, self.upload.value = bytes(self.upload.value[0].content), ()
        done = "Your work is back. If a lesson is open, close it without saving and open it again."
        return [done, *self._unpack(content)]

    def __repr__(self) -> str:
        return "Buttons to download and upload your work.\n" + as_text(self._standing())

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return (super()._repr_mimebundle_(**options) or {}) | {"text/plain": repr(self)}
