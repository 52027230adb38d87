"""The gestures of an import: a file or pasted rows, then its preview."""


def upload(desk, data, name="fichier"):
    desk.page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def paste_results(desk, text):
    desk.open("desk:import_results").fill("Ou collez les lignes", text)
    desk.press("Voir l’aperçu")


def confirm_import(desk):
    desk.press("Importer", desk.page.locator("main"))
