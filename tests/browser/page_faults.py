"""What is wrong with the page on show: axe's rules, and sideways scrolling."""

from axe_playwright_python.sync_playwright import Axe


def faults_of(page):
    page.evaluate("document.querySelectorAll('main details').forEach(details => details.open = true)")
    violations = Axe().run(page).response["violations"]
    found = [f"{one['id']} at {one['nodes'][0]['html'][:120]}" for one in violations]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("scrolls sideways")
    return [f"{page.url}: {fault}" for fault in found]
