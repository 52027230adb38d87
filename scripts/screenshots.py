"""Make the README's pictures from the demo. It needs Chromium.

python -m scripts.screenshots
"""

from tempfile import TemporaryDirectory

from tests.browser.chromium import chromium
from tests.laptop import ROOT, Laptop

PICTURES = {
    "desk": ("/desk/t/demo/rounds/4/", 1366, 768),
    "referee": ("/desk/t/demo/referee/", 1366, 768),
    "stage": ("/t/demo-coupe/stage/", 1280, 720),
    "podium": ("/t/demo-eclair/screen/", 1280, 720),
    "phone": ("/t/demo/me/11/", 360, 720),
}


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        page, laptop = browser.new_page(locale="fr-FR"), Laptop(folder)
        with laptop.serving("demo") as server:
            page.goto(server.link)
            for name, (path, width, height) in PICTURES.items():
                page.set_viewport_size({"width": width, "height": height})
                page.goto(laptop.address + path)
                if name == "desk":
                    page.keyboard.type("6\n412\n305")
                page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
