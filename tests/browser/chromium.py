PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# Chromium must call nothing but the server under test.
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
