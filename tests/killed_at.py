"""Run a command of the product, and kill it at one of its upgrade's steps.

python -m tests.killed_at NUMBER COMMAND…

The steps are seen from outside: a backup is about to get its name, a migration has run and is about to be
recorded, and the first query after each of these has been committed. With 0, they are only listed.
"""

import os
import signal
import sys

from django.db.backends.signals import connection_created

from jarnac_site import cli


class Steps:
    def __init__(self, fatal):
        self.fatal, self.count, self.awaits_commit = fatal, 0, False

    def reach(self, name):
        self.count += 1
        print("step", name, flush=True)
        if self.count == self.fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_audit(self, event, arguments):
        if event == "os.rename" and str(arguments[1]).endswith("-upgrade.sqlite3"):
            self.reach("backup")
            self.awaits_commit = True

    def on_connection(self, connection, **_signal):
        if connection.alias == "default":
            connection.execute_wrappers.append(self.on_query)

    def on_query(self, execute, sql, values, many, context):
        if sql.startswith('INSERT INTO "django_migrations"'):
            self.reach(f"{values[0]}.{values[1]}")
            self.awaits_commit = True
        elif self.awaits_commit and not context["connection"].in_atomic_block:
            self.awaits_commit = False
            self.reach("commit")
        return execute(sql, values, many, context)


if __name__ == "__main__":
    steps = Steps(int(sys.argv.pop(1)))
    sys.addaudithook(steps.on_audit)
    connection_created.connect(steps.on_connection)
    cli.main()
