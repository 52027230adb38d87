"""A seeded club of families, namesakes and shared e-mails, and the slips with which it is written down."""

from dataclasses import replace

from tournaments.identity.entries import NewPlayer
from tournaments.identity.names import name_key

GIVEN_NAMES = [
    "Odile",
    "Gérard",
    "Inès",
    "Loïc",
    "Maud",
    "Yves",
    "Hélène",
    "Bernard",
    "Zoé",
    "Luc",
    "Françoise",
    "Thierry",
    "Colette",
    "Xavier",
]
SURNAMES = [
    "Vernier",
    "Pelloux",
    "Chabrol",
    "Tessandier",
    "Rivoalen",
    "Roy",
    "Lacombe",
    "Fabre",
    "Huet",
    "Marchais",
    "Aubry",
    "Caron",
]
CLUBS = "Jarnac", "Cercle de Cognac", "Saint-Jean-d’Angély", "Royan"
# A rating tells the test who a row really is.
FIRST_RATING = 1000


def population(random):
    """Households share a surname, a club, an e-mail and a phone, and their licences follow one another."""
    people = []
    for household, surname in enumerate(random.sample(SURNAMES, 8)):
        names = random.sample(GIVEN_NAMES, random.randint(1, 3))
        names = {0: ["Michel", "Michèle"], 1: [names[0]] * 2}.get(household, names)
        licence, born = random.randrange(10**6, 9 * 10**6), random.randrange(1940, 1960)
        shared = {"email": f"{surname.lower()}@example.org", "phone": f"06{random.randrange(10**7, 10**8)}"}
        club = random.choice(CLUBS)
        for place, given in enumerate(names):
            own = {"licence": str(licence + place), "birth_year": born + 23 * place}
            people.append(NewPlayer(f"{given} {surname}", club, surname=surname, **own, **shared))
    for namesake in random.sample(people[4:], 2):
        club = random.choice([one for one in CLUBS if one != namesake.club])
        own = {"licence": str(random.randrange(10**6, 10**7)), "birth_year": namesake.birth_year + 13}
        people.append(replace(namesake, club=club, email=f"{len(people)}@example.net", phone="", **own))
    return [replace(one, rating=FIRST_RATING + at) for at, one in enumerate(people)]


def has_a_namesake(person, people):
    return sum(name_key(one.name) == name_key(person.name) for one in people) > 1


def with_a_slip(person, people, random, fields):
    """One of these fields mistyped, but never into somebody else's very name."""
    while True:
        given, surname = person.parts
        match random.choice(fields):
            case "given":
                slipped = replace(person, name=f"{_mistyped(given, random)} {surname}")
            case "surname":
                surname = _mistyped(surname, random)
                slipped = replace(person, name=f"{given} {surname}", surname=surname)
            case "split":
                slipped = replace(person, name=resplit(f"{given} {surname}", random), surname="")
            case "birth_year":
                slipped = replace(person, birth_year=person.birth_year + random.choice([-10, 10]))
            case "club":
                slipped = replace(
                    person, club=random.choice([f"{person.club} JC", _mistyped(person.club, random)])
                )
            case "email":
                name, host = person.email.split("@")
                slipped = replace(person, email=f"{name}{random.choice('aeo')}@{host}")
            case "licence":
                slipped = replace(person, licence=_mistyped(person.licence, random, "0123456789"))
        others = {name_key(one.name) for one in people} - {name_key(person.name)}
        if slipped != person and name_key(slipped.name) not in others:
            return slipped


def resplit(name, random):
    """A slip in the letters, and the space left out or put in another place."""
    letters = _mistyped(name.replace(" ", ""), random)
    at = random.choice([0, random.randrange(2, len(letters) - 1)])
    return f"{letters[:at]} {letters[at:]}".strip()


def _mistyped(text, random, keys="aeilnrstu"):
    """A key for another, two swapped, one too many or one too few. The capital stays."""
    at = random.randrange(1, len(text) - 1)
    before, after = text[:at], text[at + 1 :]
    return random.choice(
        [
            before + random.choice(keys) + after,
            before + after[0] + text[at] + after[1:],
            before + text[at] + random.choice(keys) + after,
            before + after,
        ]
    )
