"""Using the workbench in Chromium, against the real server."""

from playwright.sync_api import expect

from boresight.view import layout
from boresight.workbench import examples

EXAMPLE = examples.boards()["fallen-bridge"].board


expect.set_options(timeout=15_000)


def pixel(page, point):
    """Where a point of the open tab's drawing is on the screen."""
    script = "(glass, [x, y]) => new DOMPoint(x, y).matrixTransform(glass.getScreenCTM()).toJSON()"
    found = page.locator(".glass:visible").evaluate(script, list(point))
    return found["x"], found["y"]


def at_hex(page, label):
    return pixel(page, layout.centre(EXAMPLE.locate(label)))


def drag(page, handle, to):
    page.get_by_role("button", name=handle, exact=True).locator(".halo").hover()
    page.mouse.down()
    page.mouse.move(*to, steps=4)
    page.mouse.up()


def drop(page, name, text):
    script = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(script, [name, text])


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text("utf-8")


def guards_unload(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def answer_dialog(page, accept):
    """Answers the next question. The list that it returns then holds its words."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if accept else dialog.dismiss()

    page.once("dialog", answer)
    return asked
