"""The public interface as flat lines, so that a release's can be stored and compared with today's.

`python -m tests.released.interface` prints it. A release stores that in a new file beside this one.
"""

import os

import django


def command_lines():
    from django.core.management import get_commands, load_command_class

    from jarnac_site.cli import COMMANDS
    from tournaments.management.base import ProductCommand

    for name in COMMANDS:
        parser = load_command_class(get_commands()[name], name).create_parser("jarnac", name)
        yield f"command {name}"
        for place, argument in enumerate(parser._get_positional_actions(), 1):
            yield f"command {name} argument {place} {argument.dest} {argument.nargs or 1}"
            if argument.nargs == "?":  # What may be left out may still be given.
                yield f"command {name} argument {place} {argument.dest} 1"
            yield from (f"command {name} argument {place} = {choice}" for choice in argument.choices or ())
        for flag, option in parser._option_string_actions.items():
            if not ProductCommand.suppressed_base_arguments & {*option.option_strings} and flag != "-v":
                yield f"command {name} {flag}{'' if option.nargs == 0 else ' VALUE'}"
                yield from (f"command {name} {flag} = {choice}" for choice in option.choices or ())
        yield from (f"required: command {name} {one.dest}" for one in parser._actions if one.required)


def table_lines():
    from tournaments.models import Tournament
    from tournaments.selectors.state import State
    from tournaments.transfer.exports.tables import TABLES

    tournament = Tournament(pk=0, match_points=True, tie_breaks=["buchholz"])
    for key, table in TABLES.items():
        plain = table(State(Tournament(pk=0))).columns
        yield from (f"table {key} column {place} {column}" for place, column in enumerate(plain, 1))
        extra = table(State(tournament)).columns
        yield from (f"table {key} optional column {column}" for column in extra if column not in plain)


def page_lines():
    from tests.routes import routes

    return (f"page {path}" for name, path in routes() if not path.startswith(("/desk/", "/api/v1/t")))


def api_lines():
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"api {method.upper()} {path}"
            yield call
            for parameter in operation.get("parameters", ()):
                name = f"{call} {parameter['in']} {parameter['name']}"
                yield name
                yield from (f"{name} = {choice}" for choice in parameter["schema"].get("enum", ()))
                yield from [f"required: {name}"] if parameter.get("required") else []
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from _field_lines(f"{call} takes ", body["schema"], schema, is_input=True)
            for status, response in operation["responses"].items():
                yield f"{call} answers {status}"
                for body in response.get("content", {}).values() if status != "4XX" else ():
                    yield from _field_lines(f"{call} gives ", body["schema"], schema, is_input=False)


def _field_lines(path, described, schema, is_input):
    for part in described.get("allOf", ()):
        yield from _field_lines(path, part, schema, is_input)
    if "$ref" in described:
        described = schema["components"]["schemas"][described["$ref"].rpartition("/")[2]]
    if described.get("type") not in (None, "object", "array"):
        yield f"{path} is {described['type']}"
    yield from (f"{path} = {choice}" for choice in described.get("enum", ()))
    if "items" in described:
        yield from _field_lines(f"{path}[]", described["items"], schema, is_input)
    for name, field in described.get("properties", {}).items():
        yield from _field_lines(f"{path}.{name}", field, schema, is_input) if field else [f"{path}.{name}"]
        if is_input and name in described.get("required", ()):
            yield f"required: {path}.{name}"


def name_lines():
    from inspect import signature

    from games import engine
    from tournaments.errors import RefusalCode
    from tournaments.services.jobs import TASK_NAME

    yield from (f"refusal {code}" for code in RefusalCode)
    yield f"task {TASK_NAME}"
    yield from (f"finding {code}" for code in engine.Code)
    yield from (f"verdict {verdict}" for verdict in engine.Verdict)
    yield from (f"rule {name}" for name in (*engine.PRESETS, *engine.OPTIONS))
    for function in (engine.check_text, engine.parse_rules):
        for place, argument in enumerate(signature(function).parameters.values(), 1):
            yield f"python games.engine.{function.__name__} argument {place} {argument.name}"
            if argument.default is argument.empty:
                yield f"required: python games.engine.{function.__name__} {argument.name}"


def interface():
    return sorted({*command_lines(), *table_lines(), *page_lines(), *api_lines(), *name_lines()})


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    print(*interface(), sep="\n")
