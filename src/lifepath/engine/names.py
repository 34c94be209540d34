"""Made-up names, and the titles that go with them."""

from typing import Final

from librt.random import Random
from mypy_extensions import i64

from lifepath.engine.life import NAME_STREAM, stream_key


def _names(text: str) -> list[str]:
    return text.split()


_FEMALE: Final = _names(
    """Adaeze Aiko Alys Amara Anouk Asha Beatriz Brenna Calla Carys Dagny Dalia Delphine Eneke
    Esme Farah Freya Gashi Greta Halima Hana Ilsa Imani Ines Iolanthe Irkalla Isaure Jia Juno
    Kaia Kamila Khasa Kirsa Lakshmi Leda Liesl Lucia Maeve Makena Marit Mei Mirin Nadia Nashu
    Nerys Noor Odile Oksana Paloma Petra Priya Renata Rhea Runa Sabine Sanaa Selene Shana Sharik
    Sigrid Sunniva Talia Tamsin Thandi Ulla Valeria Vesna Wren Ximena Yara Yuna Zofia"""
)
_MALE: Final = _names(
    """Adric Ahmed Akira Anders Anton Arlo Bastien Bram Caspar Chidi Corin Dario Dmitri Eamon
    Emeka Eneri Enli Evander Farid Ganidiirsi Gideon Goran Hakon Hiro Idris Ilya Ivo Jalen Jonas
    Joaquin Kagan Kenji Khugi Kofi Lazlo Leander Lorcan Magnus Malik Mateo Mazun Milos Nikhil
    Niall Olek Omar Osric Pavel Piers Quentin Rafael Ravi Roark Rustam Shuma Silas Soren Tariq
    Teodor Thabo Tomas Ulric Umberto Viktor Wei Wendell Xavier Yannick Yusuf Zane Zoltan Zuhair"""
)
_FAMILY: Final = _names(
    """Abara Achterberg Adeyemi Akkadi Alvarado Amundsen Arkwright Ashgar Bakari Balogun Barrow
    Belisar Bergstrom Blackwood Brandt Calloway Castellan Chandra Chen Corvin Crane Dagashi
    Dacosta Delacroix Demir Drummond Duarte Eikenaar Eshkar Everly Falk Farrow Ferreira Fujimoto
    Galloway Gamaagin Garrick Gikur Greaves Haddad Halloran Hartigan Hashemi Holt Ibarra Iddakun
    Ishikawa Ivanov Jansen Jaramillo Kaarimi Kale Kapoor Kessler Khalid Kirashi Kovacs Kuragan
    Lachance Larkin Lindqvist Lugaari Mabuza Madrigal Marrow Mbeki Mercer Montrose Moreau Nakamura
    Navarro Nguyen Nishiru Novak Nyberg Obuya Okafor Orlov Ortega Oyelaran Paget Park Pellerin
    Petrakis Quill Quintero Rahman Rask Reyes Rourke Sadiku Salazar Sandoval Sato Shakiri Shulgi
    Silvestri Sokolov Stroud Sundaram Takeda Tarrant Teague Thackeray Tiwari Torvald Ueda Ukiira
    Urquhart Valdez Varga Verhoeven Villiers Volkov Wakefield Whitlock Winslow Wojcik Xu Yamada
    Yilmaz Zabala Zamani Zhukov Zirunkar"""
)
_EITHER: Final = _FEMALE + _MALE

# From SOC 11 up: the plain title, then its feminine form.
_TITLES: Final = [
    ("Knight", "Dame"),
    ("Baron", "Baroness"),
    ("Marquis", "Marchioness"),
    ("Count", "Countess"),
    ("Duke", "Duchess"),
    ("Archduke", "Archduchess"),
]


def gender_named(text: str) -> str:
    gender = text.strip().casefold()
    return {"f": "female", "woman": "female", "m": "male", "man": "male"}.get(gender, gender)


def make_name(seed: i64, index: i64, gender: str) -> tuple[str, str]:
    """A name and gender for a life. A gender that is given is kept."""
    draws = Random(stream_key(seed, index, NAME_STREAM))
    drawn = "female" if draws.randrange(2) else "male"
    gender = gender or drawn
    given = _FEMALE if gender == "female" else _MALE if gender == "male" else _EITHER
    first = given[draws.randrange(len(given))]
    return f"{first} {_FAMILY[draws.randrange(len(_FAMILY))]}", gender


def noble_title(characteristics: dict[str, int], gender: str) -> str:
    """The title that goes with SOC on the 2D6 scale."""
    soc = characteristics.get("SOC", 0)
    if soc < 11:
        return ""
    plain, feminine = _TITLES[min(soc, 16) - 11]
    return feminine if gender == "female" else plain
