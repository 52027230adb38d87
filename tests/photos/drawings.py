"""PDFs of strokes, which pack so well that a small one can be outsize."""

import zlib

STROKE = b"0 0 m 595 842 l S\n"


def pdf(*drawings):
    """A page of A4 for each drawing."""
    kids = b" ".join(b"%d 0 R" % (3 + 2 * index) for index in range(len(drawings)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(drawings), kids)]
    for packed in map(zlib.compress, drawings):
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R>>" % (len(objects) + 2)
        objects += [page, b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(packed), packed)]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"
