"""A player's phone, without a browser: a client with its own cookies."""

import html
import re

from django.test import Client


def text_of(page):
    body = re.sub(r"(?s)<(head|style)\b.*?</\1>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())


class Phone(Client):
    def __init__(self, language="en"):
        super().__init__(headers={"accept-language": language})

    def open(self, path):
        self.reply = self.get(path, follow=True)
        assert self.reply.status_code == 200
        return self

    def choose(self, slug, number):
        return self.open(f"/t/{slug}/remember/{number}/")

    def link(self, words):
        links = re.findall(r'(?s)<a\b[^>]*?href="([^"]*)"[^>]*>(.*?)</a>', self.reply.text)
        return html.unescape(next(address for address, label in links if words in text_of(label)))

    def tap(self, words):
        return self.open(self.link(words))

    @property
    def words(self):
        return text_of(self.reply.text)

    @property
    def heading(self):
        return text_of(re.search(r"(?s)<h1.*?</h1>", self.reply.text)[0])

    @property
    def poll(self):
        return html.unescape(re.search(r'data-poll="([^"]*)"', self.reply.text)[1])

    def opens_on(self, path="/"):
        return self.open(path).heading

    def day(self, path="/me/"):
        return self.open(path).words
