"""Every book of tables that a pack may change: the systems', the law's, the roles' and missions."""

from lifepath.justice import JUSTICE
from lifepath.missions import MISSIONS
from lifepath.roles import ROLES
from lifepath.rule_systems import SYSTEMS
from lifepath.rule_systems.common import VOCABULARY
from lifepath.rule_systems.mongoose import MONGOOSE
from lifepath.rule_systems.system import DUTY, LOCAL, book_of

_SHARED = (MONGOOSE, DUTY, LOCAL, JUSTICE, ROLES, MISSIONS)
BOOKS = {book.name: book for book in (VOCABULARY, *map(book_of, SYSTEMS), *_SHARED)}
